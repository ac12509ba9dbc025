# Game Boy Advance: ARMv4T, no cache, no CLZ.
set(DAUB_PORT gba)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm7tdmi)
set(daub_triplet arm-none-eabi)
set(daub_cpu_flags "-mcpu=arm7tdmi -marm -mfloat-abi=soft")
include(${CMAKE_CURRENT_LIST_DIR}/../common/cross.cmake)
