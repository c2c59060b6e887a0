; The documented calls.

* = $ff81
CINT    jmp initialise_editor
IOINIT  jmp initialise_io
RAMTAS  jmp measure_memory
RESTOR  jmp restore_vectors
VECTOR  jmp copy_vectors
SETMSG  jmp set_message_mode
SECOND  jmp second_entry
TKSA    jmp tksa_entry
MEMTOP  jmp top_of_memory
MEMBOT  jmp bottom_of_memory
SCNKEY  jmp scan_keys
SETTMO  jmp set_timeout
ACPTR   jmp acptr_entry
CIOUT   jmp ciout_entry
UNTLK   jmp untlk_entry
UNLSN   jmp unlsn_entry
LISTEN  jmp listen_entry
TALK    jmp talk_entry
READST  jmp read_status
SETLFS  jmp set_file
SETNAM  jmp set_file_name
OPEN    jmp (OPEN_VECTOR)
CLOSE   jmp (CLOSE_VECTOR)
CHKIN   jmp (CHKIN_VECTOR)
CHKOUT  jmp (CHKOUT_VECTOR)
CLRCHN  jmp (CLRCHN_VECTOR)
CHRIN   jmp (CHRIN_VECTOR)
CHROUT  jmp (CHROUT_VECTOR)
LOAD    jmp load_call_entry
SAVE    jmp save_call_entry
SETTIM  jmp set_clock
RDTIM   jmp read_clock
STOP    jmp (STOP_VECTOR)
GETIN   jmp (GETIN_VECTOR)
CLALL   jmp (CLALL_VECTOR)
UDTIM   jmp tick_clock
SCREEN  jmp screen_dimensions
PLOT    jmp plot
IOBASE  jmp chip_base

* = $fffa
processor_vectors
        !word nmi_entry, reset_entry, irq_entry
