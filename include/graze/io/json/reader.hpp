#pragma once

#include <graze/io/json/document.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>

namespace GRAZE_PER_TARGET::detail::io {

class json_reader : public json_document {
 public:
  using json_document::json_document;

  template <class T>
  std::optional<T> read(std::size_t at) {
    constexpr kind found = kind_of<T>;
    if (failed()) return {};
    if constexpr (found == kind::flag) {
      if (first(at) != 't' && first(at) != 'f') return expected("true or false", at);
      return first(at) == 't';
    } else if constexpr (found == kind::whole) {
      return read_whole<T>(at);
    } else if constexpr (found == kind::scalar) {
      return read_scalar<T>(at);
    } else if constexpr (found == kind::word) {
      return read_word<T>(at);
    } else if constexpr (found == kind::text) {
      if (first(at) != '"') return expected("a string", at);
      std::string text = word(at);
      if (!spend(text.size(), at)) return {};
      return text;
    } else if constexpr (found == kind::list) {
      if (first(at) != '[') return expected("a list", at);
      std::size_t next = inside(at);
      return read_items<T>(count_items(at), at,
                           [&] { return read<item_type<T>>(std::exchange(next, after(next))); });
    } else if constexpr (found == kind::maybe) {
      T held = first(at) == 'n' ? std::nullopt : read<held_type<T>>(at);
      if (failed()) return {};
      return std::optional<T>{std::in_place, std::move(held)};
    } else if constexpr (found == kind::choice) {
      return read_choice(std::type_identity<T>{}, at);
    } else if constexpr (Measured<T>) {
      if (first(at) == '{') return read_record<T>(at);
      const auto bare = read<decltype(T::value)>(at);
      if (!bare) return {};
      return T{*bare};
    } else {
      return read_record<T>(at);
    }
  }

 private:
  template <Scalar S>
  std::optional<S> read_scalar(std::size_t at) {
    const auto exact = read_number(at, vanishing_point<S>());
    if (!exact || !spend_on<S>(*exact, at)) return {};
    auto found = to_scalar<S>(*exact);
    if (!found) return fail(found.error(), at, excerpt(at));
    return *std::move(found);
  }

  /// It is never rounded, but may be spelled as any number is: some programs write 3.0 for 3.
  template <class T>
  std::optional<T> read_whole(std::size_t at) {
    auto exact = read_number(at, never_vanishes);
    if (!exact) return {};
    auto& [negative, top, bottom, power] = *exact;
    if (bottom.limbs.size() > 1 || top.divide(bottom.limbs[0]) != 0) {
      return expected("an integer, not " + excerpt(at), at);
    }
    using limits = std::numeric_limits<T>;
    const std::uint64_t size = top.is_zero() ? 0 : top.limbs[0];
    const std::uint64_t most =
        negative ? number::magnitude_of(limits::lowest()) : std::uint64_t{limits::max()};
    if (top.limbs.size() > 1 || size > most) return fail(errc::out_of_range, at, excerpt(at));
    return static_cast<T>(negative ? 0 - size : size);
  }

  template <class E>
  std::optional<E> read_word(std::size_t at) {
    if constexpr (NamedEnum<E>) {
      std::string choices;
      for (const auto& [value, name] : description<E>::names) {
        if (word(at) == name) return value;
        choices += (choices.empty() ? "" : ", ") + std::string{name};
      }
      return expected("one of " + choices, at);
    } else {
      const auto number = read_whole<std::underlying_type_t<E>>(at);
      if (!number) return {};
      return static_cast<E>(*number);
    }
  }

  template <Record T>
  std::optional<T> read_record(std::size_t at) {
    constexpr auto names =
        apply_fields<T>([](auto... f) { return std::array<const char*, sizeof...(f)>{f.name...}; });
    std::array<std::size_t, names.size()> places{};
    const char* type = description<T>::name;
    if (!(Positional<T> ? locate_items(at, type, places)
                        : locate_fields(at, type, names, places))) {
      return {};
    }
    std::size_t next = 0;
    return read_fields<T>(
        at, [&]<class Part>(std::type_identity<Part>) { return read<Part>(places[next++]); },
        [](auto&... parts) {
          // A convex shape is the hull of its points in any order. A loop keeps the order it has.
          if constexpr (requires { T::try_hull_of(parts...); }) {
            auto loop = T::try_make(parts...);
            return loop ? std::move(loop) : T::try_hull_of(parts...);
          } else {
            return make_record<T>(parts...);
          }
        });
  }

  /// The first alternative of that name that fits, since `posed` names many types.
  template <class... Kinds>
  std::optional<std::variant<Kinds...>> read_choice(std::type_identity<std::variant<Kinds...>>,
                                                    std::size_t at) {
    if (first(at) != '{') return expected("an object", at);
    const std::size_t tag = find_tag(at);
    if (tag == absent) return fail(errc::missing_field, at, "\"type\"");
    const std::string name = word(tag);
    std::optional<std::variant<Kinds...>> out;
    problem best{errc::wrong_type, tag, excerpt(tag) + " is none of the variant's types"};
    const auto fits = [&]<class T>(std::type_identity<T>) {
      if (name != description<T>::name) return false;
      if (auto found = read_record<T>(at)) {
        out.emplace(std::in_place_type<T>, std::move(*found));
      } else if (problem why = take_problem(); best.code == errc::wrong_type) {
        best = std::move(why);
      }
      return out.has_value();
    };
    if ((fits(std::type_identity<Kinds>{}) || ...)) return out;
    return fail(best.code, best.offset, best.note);
  }
};

}  // namespace GRAZE_PER_TARGET::detail::io
