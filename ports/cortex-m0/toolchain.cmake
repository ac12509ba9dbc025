# Cortex-M0 and M0+: ARMv6-M, Thumb alone, no CLZ, no long multiply.
set(DAUB_PORT cortex-m0)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR cortex-m0)
set(daub_triplet arm-none-eabi)
set(daub_cpu_flags "-mcpu=cortex-m0 -mthumb -mfloat-abi=soft")
include(${CMAKE_CURRENT_LIST_DIR}/../common/cross.cmake)
