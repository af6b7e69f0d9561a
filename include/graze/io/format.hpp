// graze's values in std::format, where the standard library has it.
#pragma once

#include <graze/io/formatter.hpp>

#include <version>

#ifdef __cpp_lib_format

#include <format>
#include <string>
#include <string_view>

namespace GRAZE_PER_TARGET::detail::io {

struct std_library {
  using text_formatter = std::formatter<std::string_view>;
  using number_formatter = std::formatter<double>;

  static std::string format(const std::string& pattern, double x) {
    return std::vformat(pattern, std::make_format_args(x));
  }
};

}  // namespace GRAZE_PER_TARGET::detail::io

template <graze::detail::io::Printable T>
struct std::formatter<T, char>
    : graze::detail::io::value_formatter<graze::detail::io::std_library> {};

#endif
