# cmake -DOBJCOPY=objcopy -DELF=in.elf -DROM=out.nds -P pack.cmake
# Writes the cartridge with the CRC-16 of its header, which depends on sizes that only the linker knows.
cmake_minimum_required(VERSION 3.22)

function(objcopy)
    execute_process(COMMAND "${OBJCOPY}" ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(header "${ROM}.header")
objcopy(-O binary --only-section=.cartridge "${ELF}" "${header}")
file(READ "${header}" covered HEX LIMIT 350)
string(REGEX MATCHALL ".." bytes ${covered})
set(crc 0xFFFF)
foreach(byte IN LISTS bytes)
    math(EXPR crc "${crc} ^ 0x${byte}")
    foreach(bit RANGE 7)
        math(EXPR crc "${crc} >> 1 ^ (${crc} & 1) * 0xA001")
    endforeach()
endforeach()
math(EXPR crc "0x10000 | (${crc} & 255) << 8 | ${crc} >> 8" OUTPUT_FORMAT HEXADECIMAL)
string(REGEX MATCH "(..)(..)$" crc ${crc})
list(APPEND bytes ${CMAKE_MATCH_1} ${CMAKE_MATCH_2})

# CMake cannot write binary files, so the header goes by way of Intel HEX, a byte to a record.
set(records "")
set(address 0)
foreach(byte IN LISTS bytes)
    math(EXPR check "-(1 + ${address} + (${address} >> 8) + 0x${byte}) & 255")
    math(EXPR record "0x101 << 40 | ${address} << 24 | 0x${byte} << 8 | ${check}" OUTPUT_FORMAT HEXADECIMAL)
    string(SUBSTRING ${record} 3 -1 record) # The leading 1 only keeps the zeros.
    string(APPEND records ":${record}\n")
    math(EXPR address "${address} + 1")
endforeach()
file(WRITE "${header}" "${records}:00000001FF\n")
objcopy(-I ihex -O binary --pad-to=512 "${header}")

# Emulators expect at least 128 KiB.
objcopy(-O binary "--update-section=.cartridge=${header}" --pad-to=0x0201FE00 "${ELF}" "${ROM}")
file(REMOVE "${header}")
