# `run` builds this program, with many compilers. This gives linters and editors a compile command.
add_executable(graze_platforms EXCLUDE_FROM_ALL main.cpp x87_refusal.cpp)
target_link_libraries(graze_platforms PRIVATE graze::graze graze_warnings nlohmann_json::nlohmann_json)
target_compile_definitions(graze_platforms PRIVATE GRAZE_SCALAR=double)
