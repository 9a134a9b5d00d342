# Its long multiplies take a time that depends on the operands, so m3-stack has none.
core_name := Cortex-M3
core_cpu := cortex-m
core_flags := -mcpu=cortex-m3 -mthumb -mfloat-abi=soft
core_string := string_armv7m.S
core_keccak := portable
core_assembly := armv6m
core_implementations := m3-stack
core_small := true
core_qemu := mps2-an385
core_qemu_ram := 0x20000000 256
