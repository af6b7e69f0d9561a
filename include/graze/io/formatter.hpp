// One formatter for fmt and for std::format.
#pragma once

#include <graze/io/print.hpp>

#include <string>
#include <string_view>

namespace GRAZE_PER_TARGET::detail::io {

/// A specification with a precision or a floating-point type, as in `{:.2f}`, applies to each
/// number, taken as the nearest double. Any other, as in `{:>40}`, applies to the whole text.
///
/// `Library` has a `text_formatter`, a `number_formatter` and `format(pattern, double)`.
template <class Library>
class value_formatter {
 public:
  template <class Context>
  constexpr auto parse(Context& context) {
    const std::string_view rest{context.begin(), context.end()};
    const std::string_view given = rest.substr(0, rest.find('}'));
    // A fill comes before its alignment, and may be any character.
    const std::string_view options = given.substr(given.find_first_of("<^>") + 1);
    if (options.find_first_of(".aAeEfFgG") == std::string_view::npos) return whole_.parse(context);
    per_number_ = given;
    // This checks the specification, at compile time where the library does.
    return typename Library::number_formatter{}.parse(context);
  }

  template <class T, class Context>
  auto format(const T& value, Context& context) const {
    if (per_number_.empty()) return whole_.format(graze::to_string(value), context);
    const std::string pattern = "{:" + std::string{per_number_} + '}';
    const auto scalar_text = [&](const auto& x) {
      const auto rounded = try_scalar_cast<double>(x);
      return rounded ? Library::format(pattern, *rounded) : shortest_text{}(x);
    };
    printer<decltype(scalar_text)> text{scalar_text};
    text.print(value);
    return whole_.format(text.out, context);
  }

 private:
  typename Library::text_formatter whole_;
  std::string_view per_number_;
};

}  // namespace GRAZE_PER_TARGET::detail::io
