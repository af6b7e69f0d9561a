// Printing, the state hash, JSON, bytes and SVG. <graze/io/fmt.hpp> adds {fmt}.
#pragma once

#include <graze/number/hide_macros.hpp>

#include <graze/io/bytes.hpp>
#include <graze/io/format.hpp>
#include <graze/io/hash.hpp>
#include <graze/io/json/writer.hpp>
#include <graze/io/print.hpp>
#include <graze/io/svg.hpp>

// Only a program that reads JSON needs the package.
#if __has_include(<nlohmann/json.hpp>)
#include <graze/io/json.hpp>
#endif

#include <graze/number/restore_macros.hpp>
