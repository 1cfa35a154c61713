"""Has LLVM optimise IR and turn it into an object file for a board."""

from functools import cache
from typing import Any

from pillbox_compiler.layout import Floats

_TRIPLE = "thumbv7em-none-eabihf"
# The U585's Cortex-M33 runs all of an M4's instructions.
_PROCESSORS = {"single": "cortex-m4", "double": "cortex-m7"}


@cache
def version() -> str | None:
    """llvmlite's, or None where it is not installed. It does not load LLVM, which takes a while."""
    try:
        import llvmlite
    except ImportError:
        return None
    return str(llvmlite.__version__)


def object_file(text: str, floats: Floats) -> bytes:
    import llvmlite.binding as llvm

    machine = _machine(floats)
    head = f'target datalayout = "{machine.target_data}"\ntarget triple = "{_TRIPLE}"\n'
    with llvm.create_context() as context, llvm.parse_assembly(head + text, context) as module:
        module.verify()
        options = llvm.create_pipeline_tuning_options(speed_level=2)
        options.loop_vectorization = options.slp_vectorization = options.loop_unrolling = False
        passes = llvm.create_pass_builder(machine, options)
        passes.getModulePassManager().run(module, passes)
        return bytes(machine.emit_object(module))


@cache
def _machine(floats: Floats) -> Any:
    import llvmlite.binding as llvm

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    llvm.set_option("", "-lsr-preferred-addressing-mode=postindexed")
    # Without `movt`, each address is a whole word, which is all that MicroPython can relocate.
    return llvm.Target.from_triple(_TRIPLE).create_target_machine(
        _PROCESSORS[floats], "+no-movt,-loop-align", opt=2, reloc="static", codemodel="small"
    )
