// Values as text for people: `ball{center: (8, 6, 0), radius: 0.5}`.
#pragma once

#include <graze/io/number_text.hpp>
#include <graze/io/quoted.hpp>
#include <graze/io/results.hpp>

#include <array>
#include <charconv>
#include <concepts>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace GRAZE_PER_TARGET::detail::io {

/// The fewest digits that read back as x; for other scalars than graze's binary ones, a fraction.
struct shortest_text {
  template <Scalar S>
  std::string operator()(const S& x) const {
    if constexpr (!ExactScalar<S>) {
      return (*this)(x.value());
    } else if constexpr (FixedPoint<S>) {
      return to_string(x);
    } else if constexpr (Ieee<S>) {
      std::array<char, 32> text{};
      return {text.data(), std::to_chars(text.data(), text.data() + text.size(), x).ptr};
    } else {
      return try_to_fraction(x).value_or("nan");
    }
  }
};

template <class ScalarText = shortest_text>
struct printer {
  ScalarText scalar_text{};
  std::string out{};

  template <class T>
  void print(const T& x) {
    constexpr kind found = kind_of<T>;
    if constexpr (found == kind::flag) {
      out += x ? "true" : "false";
    } else if constexpr (found == kind::whole) {
      out += std::to_string(+x);
    } else if constexpr (found == kind::scalar) {
      out += scalar_text(x);
    } else if constexpr (std::same_as<T, errc>) {
      out += message(x);
    } else if constexpr (found == kind::word) {
      if (name_of(x).empty()) return print(number_of(x));
      out += name_of(x);
    } else if constexpr (found == kind::text) {
      append_quoted(out, x);
    } else if constexpr (found == kind::list) {
      out += '[';
      for (const std::ranges::range_value_t<const T>& item : x) print_member({}, item);
      out += ']';
    } else if constexpr (found == kind::maybe) {
      if (x) return print(*x);
      out += "none";
    } else if constexpr (found == kind::outcome) {
      if (x) return print(*x);
      print(x.error());
    } else if constexpr (found == kind::choice) {
      std::visit([this](const auto& held) { this->print(held); }, x);
    } else if constexpr (Measured<T>) {
      print(x.value);
      if (x.saturated) out += " (saturated)";
    } else {
      out += Positional<T> ? "(" : description<T>::name + std::string{'{'};
      apply_fields<T>(
          [&](auto... f) { (print_member(Positional<T> ? "" : f.name, f.of(x)), ...); });
      out += Positional<T> ? ')' : '}';
    }
  }

 private:
  template <class T>
  void print_member(std::string_view key, const T& x) {
    if (std::string_view{"([{"}.find(out.back()) == std::string_view::npos) out += ", ";
    if (!key.empty()) (out += key) += ": ";
    print(x);
  }
};

/// Whether graze may give T its `<<` and its formatter: T is not the standard library's alone.
template <class T>
constexpr bool is_ours() {
  if constexpr (kind_of<T> == kind::maybe) {
    return is_ours<held_type<T>>();
  } else if constexpr (kind_of<T> == kind::scalar) {
    return !Ieee<T>;
  } else {
    return (Record<T> && !is_instance<T, std::pair>) || NamedEnum<T> || std::same_as<T, errc> ||
           kind_of<T> == kind::outcome;
  }
}

template <class T>
concept Printable = is_ours<T>() && Savable<T>;

}  // namespace GRAZE_PER_TARGET::detail::io

namespace graze {

/// Each number has the fewest digits that tell it from its neighbours, in no locale.
template <Savable T>
  requires(!std::is_arithmetic_v<T>)
std::string to_string(const T& value) {
  detail::io::printer<> text;
  text.print(value);
  return std::move(text.out);
}

/// Writes `to_string(value)`. The stream's width applies; its precision and locale do not.
template <class Traits, detail::io::Printable T>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                             const T& value) {
  return out << to_string(value).c_str();
}

}  // namespace graze
