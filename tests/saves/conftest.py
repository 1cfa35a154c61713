from tests.drivers.conftest import bench, board  # noqa: F401
