// `to_json`, which needs no other library.
#pragma once

#include <graze/io/number_text.hpp>
#include <graze/io/quoted.hpp>
#include <graze/io/results.hpp>

#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace GRAZE_PER_TARGET::detail::io {

class json_writer {
 public:
  result<std::string> finish() && {
    if (code_ != errc{}) return code_;
    return std::move(out_);
  }

  template <class T>
  void write(const T& x) {
    constexpr kind found = kind_of<T>;
    if constexpr (found == kind::flag) {
      out_ += x ? "true" : "false";
    } else if constexpr (found == kind::whole) {
      quote(std::to_string(+x));
    } else if constexpr (found == kind::scalar) {
      const auto text = try_to_fraction(x);
      if (text) return quote(*text);
      code_ = text.error();
    } else if constexpr (found == kind::word) {
      if constexpr (!NamedEnum<T>) return write(number_of(x));
      if (name_of(x).empty()) code_ = errc::out_of_range;
      quote(name_of(x));
    } else if constexpr (found == kind::text) {
      quote(x);
    } else if constexpr (found == kind::list) {
      out_ += '[';
      for (const std::ranges::range_value_t<const T>& item : x) write_member({}, item);
      out_ += ']';
    } else if constexpr (found == kind::maybe) {
      if (x) return write(*x);
      out_ += "null";
    } else if constexpr (found == kind::outcome) {
      if (x) return write(*x);
      out_ += '{';
      write_member("error", std::string_view{message(x.error())});
      out_ += '}';
    } else if constexpr (found == kind::choice) {
      std::visit([this](const auto& held) { this->write_record(held, true); }, x);
    } else if constexpr (Measured<T>) {
      if (!x.saturated) return write(x.value);
      write_record(x, false);
    } else {
      write_record(x, Tagged<T>);
    }
  }

 private:
  void quote(std::string_view text) {
    if (!append_quoted(out_, text)) code_ = errc::malformed;
  }

  template <class T>
  void write_member(std::string_view key, const T& x) {
    if (out_.back() != '[' && out_.back() != '{') out_ += ',';
    if (!key.empty()) {
      quote(key);
      out_ += ':';
    }
    write(x);
  }

  template <Record T>
  void write_record(const T& x, bool tagged) {
    out_ += Positional<T> ? '[' : '{';
    if (tagged) write_member("type", std::string_view{description<T>::name});
    apply_fields<T>([&](auto... f) { (write_member(Positional<T> ? "" : f.name, f.of(x)), ...); });
    out_ += Positional<T> ? ']' : '}';
  }

  std::string out_;
  errc code_{};
};

}  // namespace GRAZE_PER_TARGET::detail::io

namespace graze {

/// One line, with no spaces. What could not be loaded again is an error: `not_finite` for a number,
/// `malformed` for a string that is not UTF-8, `out_of_range` for an enumerator with no name.
template <Savable T>
result<std::string> try_to_json(const T& value) {
  detail::io::json_writer out;
  out.write(value);
  return std::move(out).finish();
}

template <Savable T>
std::string to_json(const T& value) {
  return try_to_json(value).value();
}

}  // namespace graze
