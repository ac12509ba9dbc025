# What every toolchain file shares. Each sets DAUB_PORT, daub_triplet and daub_cpu_flags first.
set(CMAKE_C_COMPILER ${daub_triplet}-gcc)
set(CMAKE_CXX_COMPILER ${daub_triplet}-g++)
set(CMAKE_ASM_COMPILER ${daub_triplet}-gcc)
set(CMAKE_C_FLAGS_INIT "${daub_cpu_flags}")
set(CMAKE_ASM_FLAGS_INIT "${daub_cpu_flags}")
# GCC otherwise notes every call whose convention changed in version 7.1.
set(CMAKE_CXX_FLAGS_INIT "${daub_cpu_flags} -Wno-psabi")

# A bare-metal program does not link until it has start-up code.
if(CMAKE_SYSTEM_NAME STREQUAL "Generic")
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
endif()

set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
