# The scripts here use Daub as a game does, from outside the checkout.
add_executable(daub-judge-starter judge_starter.cpp)
target_link_libraries(daub-judge-starter PRIVATE daub_source ZLIB::ZLIB)

# Holds the starter's sources to our warnings, and shows them to the linter.
set(starter ${PROJECT_SOURCE_DIR}/examples/starter)
file(GLOB starter_sources CONFIGURE_DEPENDS ${starter}/*.cpp)
add_library(daub_starter OBJECT ${starter_sources})
target_include_directories(daub_starter PRIVATE ${PROJECT_SOURCE_DIR}/ports/include ${PROJECT_SOURCE_DIR}/ports/gba/include)
target_link_libraries(daub_starter PRIVATE daub::daub)
daub_add_assets(daub_starter FORMAT indexed8 FILES ${starter}/art/lighthouse.obj)
target_include_directories(daub_starter SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/daub_starter-assets) # Generated.

foreach(way package fetch subdirectory makefile manual)
    daub_add_script_test(adoption-${way} check-${way} ${builds})
endforeach()
# The longest starts first, so that the other tests run beside it.
set_tests_properties(adoption-fetch PROPERTIES COST 1000)

# check-manual links this with the code in docs/porting.md.
add_library(daub_spi_panel OBJECT spi_panel.cpp)
target_link_libraries(daub_spi_panel PRIVATE daub::daub)
