# `run` builds these programs, with many compilers. This gives linters and editors a compile command.
add_library(graze_platforms OBJECT EXCLUDE_FROM_ALL debug_build.cpp main.cpp x87_refusal.cpp)
target_link_libraries(graze_platforms PRIVATE graze::graze graze_warnings nlohmann_json::nlohmann_json)
target_compile_definitions(graze_platforms PRIVATE GRAZE_SCALAR=double)
