from tests.firmware.drivers.conftest import bench, board  # noqa: F401
