// graze's values in {fmt}. Include it only where you have that library.
#pragma once

#include <graze/number/hide_macros.hpp>

#include <graze/io/formatter.hpp>

#include <fmt/format.h>

#include <string>

namespace GRAZE_PER_TARGET::detail::io {

struct fmt_library {
  using text_formatter = fmt::formatter<fmt::string_view>;
  using number_formatter = fmt::formatter<double>;

  static std::string format(const std::string& pattern, double x) {
    return fmt::vformat(pattern, fmt::make_format_args(x));
  }
};

}  // namespace GRAZE_PER_TARGET::detail::io

/// From version 10, <fmt/std.h> formats optionals itself.
template <graze::detail::io::Printable T>
  requires(FMT_VERSION < 100000 || !graze::detail::io::is_instance<T, std::optional>)
struct fmt::formatter<T, char>
    : graze::detail::io::value_formatter<graze::detail::io::fmt_library> {};

#include <graze/number/restore_macros.hpp>
