// One list of fields per type, from which equality, hashing, casts and translation derive.
//
// A described type has a `name`, `fields()`, a `try_make` that takes the fields in that order and
// checks them, and `with_scalar<T>`. If `try_make` would rearrange the fields, it also has a
// `try_from_fields` that keeps them.
#pragma once

#include <graze/concepts/shape.hpp>
#include <graze/linear/measure.hpp>

#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/unpack.hpp>

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <optional>  // Also for std::hash: <functional> is slow to parse.
#include <type_traits>
#include <utility>

namespace graze {

/// A pointer to a getter or to a data member, or a lambda that takes the whole value.
template <class Getter>
concept FieldGetter = std::is_member_pointer_v<Getter> || std::is_class_v<Getter>;

/// A name and a read-only getter. `Moves` marks a place, which a translation changes.
template <FieldGetter Getter, bool Moves = false>
struct field {
  static constexpr bool moves = Moves;
  const char* name;
  Getter getter;

  template <Value T>
  constexpr decltype(auto) of(const T& value) const {
    if constexpr (std::is_member_function_pointer_v<Getter>) {
      return (value.*getter)();
    } else if constexpr (std::is_member_object_pointer_v<Getter>) {
      return (value.*getter);
    } else {
      return getter(value);
    }
  }
};

template <FieldGetter Getter>
field(const char*, Getter) -> field<Getter>;

/// `f(field...)` on all of T's fields.
template <Described T, Value F>
constexpr auto with_fields(const F& f) {
  return boost::hana::unpack(T::fields(), f);
}

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

template <FieldGetter Getter>
constexpr field<Getter, true> place(const char* name, Getter getter) {
  return {name, getter};
}

template <class... Fields>
constexpr auto field_list(Fields... fields) {
  return boost::hana::make_basic_tuple(fields...);
}

/// X in another scalar. Unlike the member, it may be named for a type that cannot be cast.
template <class X, Scalar T>
struct in_scalar {
  using type = typename X::template with_scalar<T>;
};

/// Selects the constructor that takes values which are known to be valid.
struct valid {};

template <class T>
concept FieldList = requires(const T list) { list.size(), list[0]; };

template <class T>
concept OptionalField = std::same_as<T, std::optional<typename T::value_type>>;

/// A `std::variant`, known by its members since its header is slow to parse.
template <class T>
concept ChoiceField = requires(const T choice) { choice.valueless_by_exception(); };

/// The same alternative of another variant, from the `result` that `f` gives for this one.
template <std::size_t I = 0, template <class...> class Choice, class... Kinds, class F>
constexpr auto map_choice(const Choice<Kinds...>& choice, const F& f) {
  using mapped = Choice<decltype(*f(std::declval<const Kinds&>()))...>;
  if constexpr (I + 1 < sizeof...(Kinds)) {
    if (choice.index() != I) return map_choice<I + 1>(choice, f);
  }
  auto found = f(get<I>(choice));
  if (!found) return result<mapped>{found.error()};
  return result<mapped>{mapped{std::in_place_index<I>, *std::move(found)}};
}

template <class T>
constexpr bool same_value(const T& a, const T& b) {
  if constexpr (std::integral<T> || ChoiceField<T>) {
    return a == b;
  } else if constexpr (Scalar<T> || Vector<T>) {
    return compare(a, b) == 0;
  } else if constexpr (OptionalField<T>) {
    return a && b ? same_value(*a, *b) : !a && !b;
  } else if constexpr (FieldList<T>) {
    bool same = a.size() == b.size();
    for (std::size_t i = 0; same && i < a.size(); ++i) same = same_value(a[i], b[i]);
    return same;
  } else {
    return with_fields<T>([&](auto... f) { return (same_value(f.of(a), f.of(b)) && ...); });
  }
}

template <class S>
concept Hashable = std::default_initializable<std::hash<S>>;

template <class T>
std::size_t hash_into(std::size_t seed, const T& value) {
  if constexpr (std::integral<T> || Scalar<T>) {
    return (seed ^ std::hash<T>{}(value)) * 0x9E3779B1U + (seed >> 15);
  } else if constexpr (Vector<T>) {
    for (std::size_t i = 0; i < T::dimension::size; ++i) seed = hash_into(seed, value[i]);
  } else if constexpr (OptionalField<T>) {
    if (value) seed = hash_into(seed, *value);
  } else if constexpr (ChoiceField<T>) {
    seed = visit([&](const auto& held) { return hash_into(seed + value.index(), held); }, value);
  } else if constexpr (FieldList<T>) {
    for (const auto& item : value) seed = hash_into(seed, item);
  } else {
    with_fields<T>([&](auto... f) { ((seed = hash_into(seed, f.of(value))), ...); });
  }
  return seed;
}

/// The T whose fields are these.
template <Described T, class... Parts>
constexpr auto from_fields(Parts&&... parts)
    -> decltype(T::try_make(std::forward<Parts>(parts)...)) {
  if constexpr (requires { T::try_from_fields(parts...); }) {
    return T::try_from_fields(parts...);
  } else {
    return T::try_make(std::forward<Parts>(parts)...);
  }
}

/// T from its fields, or the first of their errors.
template <Described T, class... Parts>
constexpr result<T> assemble(const result<Parts>&... parts) {
  for (const errc code : {parts.error()...}) {
    if (code != errc{}) return code;
  }
  return from_fields<T>(*parts...);
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

using detail::field_list;

/// Structural: the same set of points, stored another way, is another value.
template <Described T>
constexpr bool operator==(const T& a, const T& b) {
  return detail::same_value(a, b);
}

}  // namespace graze

template <class T>
  requires graze::Described<T> && graze::detail::Hashable<graze::scalar_of<T>>
struct std::hash<T> {
  std::size_t operator()(const T& value) const { return graze::detail::hash_into(0, value); }
};

template <class S, class D>
  requires graze::detail::Hashable<S>
struct std::hash<graze::vec<S, D>> {
  std::size_t operator()(const graze::vec<S, D>& v) const { return graze::detail::hash_into(0, v); }
};
