// Objects as the JSON that C++ gives for the same shapes.
#pragma once

#include "saving.hpp"

#include <graze/io/json.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace graze::c {

template <Scalar S, Dimension D>
std::string object_to_json(const object<S, D>& shape);

template <class Part>
std::string part_to_json(const Part& x) {
  if constexpr (Erased<Part>) {
    return object_to_json(object_of(x));
  } else if constexpr (requires { object_of(x.second); }) {
    return '[' + to_json(x.first) + ',' + part_to_json(x.second) + ']';
  } else {
    return to_json(x);
  }
}

template <Scalar S, Dimension D>
std::string object_to_json(const object<S, D>& shape) {
  std::string out;
  visit_kind(shape, [&]<class T>(const T& typed, std::int32_t) {
    out = std::string{R"({"type":")"} + description<T>::name + '"';
    const auto member = [&](auto f) {
      out.append(",\"").append(f.name).append("\":");
      if constexpr (Collection<T>) {
        std::string items;
        for (const auto& one : f.of(typed)) items += (items.empty() ? "" : ",") + part_to_json(one);
        out += '[' + items + ']';
      } else {
        out += part_to_json(f.of(typed));
      }
    };
    io::apply_fields<T>([&](auto... f) { (member(f), ...); });
  });
  return out + '}';
}

template <Scalar S, Dimension D>
class object_parser : io::json_reader, builder {
  using shape = object<S, D>;

 public:
  static result<shape> from_json(std::string_view text) {
    object_parser self{text};
    const auto whole = self.root();
    const auto found = whole ? self.template read_part<shape>(*whole) : std::nullopt;
    if (self.failed()) return self.first_problem().code;
    if (!found) return self.code();
    return *found;
  }

 private:
  explicit object_parser(std::string_view text) : json_reader(text, {}) {}

  template <class Part>
  std::optional<Part> read_part(std::size_t at) {
    if constexpr (Erased<Part>) {
      const auto found = nested([&] { return read_object(at); });
      if (!found) return {};
      return builder::accept(narrowed<Part>(*found));
    } else if constexpr (requires { requires Erased<typename Part::second_type>; }) {
      std::array<std::size_t, 2> places{};
      if (!locate_items(at, "pair", places)) return {};
      const auto key = read<typename Part::first_type>(places[0]);
      const auto item = read_part<typename Part::second_type>(places[1]);
      if (!key || !item) return {};
      return Part{*key, *item};
    } else {
      return read<Part>(at);
    }
  }

  template <class T>
  std::optional<shape> read_kind(std::size_t at) {
    constexpr auto names = io::apply_fields<T>(
        [](auto... f) { return std::array<const char*, sizeof...(f)>{f.name...}; });
    std::array<std::size_t, names.size()> places{};
    if (!locate_fields(at, description<T>::name, names, places)) return {};
    std::size_t done = 0;
    const auto next = [&]<class Part>(std::type_identity<Part>) -> std::optional<Part> {
      const std::size_t place = places[done++];
      if constexpr (Collection<T>) {
        if (first(place) != '[') return expected("a list", place);
        std::size_t item = inside(place);
        return this->template read_items<Part>(count_items(place), place, [&] {
          return this->template read_part<io::item_type<Part>>(std::exchange(item, after(item)));
        });
      } else {
        return this->template read_part<Part>(place);
      }
    };
    return from_fields<T, shape>(next, [](auto&... parts) { return make_object<T>(parts...); });
  }

  std::optional<shape> read_object(std::size_t at) {
    if (first(at) != '{') return expected("an object", at);
    const std::size_t tag = find_tag(at);
    if (tag == absent) return builder::fail(errc::missing_field);
    const std::string name = word(tag);
    std::optional<shape> out;
    const bool is_known = any_kind(kinds<S, D>{}, [&]<class T>(std::int32_t) {
      if (name != description<T>::name) return false;
      out = this->template read_kind<T>(at);
      return true;
    });
    if (!is_known) return builder::fail(errc::wrong_type);
    return out;
  }
};

}  // namespace graze::c
