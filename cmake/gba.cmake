# Game Boy Advance: ARMv4T, no cache, no CLZ. ARM state, because Thumb has no long multiply.
set(CMAKE_SYSTEM_PROCESSOR arm7tdmi)
set(daub_cpu_flags "-mcpu=arm7tdmi -marm")
include(${CMAKE_CURRENT_LIST_DIR}/arm-none-eabi.cmake)
