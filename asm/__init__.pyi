from .assembler import assemble as assemble
from .assembler import assemble_file as assemble_file
from .assembler.errors import AssemblyError as AssemblyError
from .labels import read_labels as read_labels
from .program import Program as Program
from .program import SourceLine as SourceLine
from .source_writer import disassemble as disassemble
