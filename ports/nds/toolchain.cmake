# The ARM9 of a Nintendo DS: ARMv5TE, small caches, no FPU.
set(DAUB_PORT nds)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm946e-s)
set(daub_triplet arm-none-eabi)
set(daub_cpu_flags "-mcpu=arm946e-s -marm -mfloat-abi=soft")
include(${CMAKE_CURRENT_LIST_DIR}/../common/cross.cmake)
