file(GLOB_RECURSE daub_sources CONFIGURE_DEPENDS *.cpp)
add_library(daub STATIC ${daub_sources})
add_library(daub::daub ALIAS daub)
target_compile_features(daub PUBLIC cxx_std_20)
target_include_directories(daub PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(daub PRIVATE -fno-exceptions -fno-rtti -ffunction-sections -fdata-sections)
# Planes over the screen are evaluated modulo 2^32: only their values inside a polygon have to fit.
target_compile_options(daub PRIVATE -fwrapv)
