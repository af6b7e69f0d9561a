// What a value is made of. Printing, hashing, JSON and bytes all walk this one structure.
#pragma once

#include <graze/linear/fields.hpp>

#include <boost/hana/unpack.hpp>

#include <concepts>
#include <cstddef>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace graze {

/// Specialise this to print, hash and save a type of your own. docs/reference/saving.md lists
/// the members.
template <class T>
struct description {};

/// Shapes, poses and anchors describe themselves.
template <Described T>
struct description<T> {
  static constexpr const char* name = T::name;
  static constexpr bool tagged = true;
  static constexpr auto fields() { return T::fields(); }

  template <class... Parts>
  static auto try_make(Parts&&... parts) -> decltype(T::try_make(std::forward<Parts>(parts)...)) {
    return detail::from_fields<T>(std::forward<Parts>(parts)...);
  }
};

}  // namespace graze

namespace GRAZE_PER_TARGET::detail::io {

enum class kind : unsigned char {
  none,
  flag,
  whole,
  scalar,
  word,  ///< A scoped enumeration.
  text,
  list,
  maybe,
  choice,  ///< A variant of records.
  record,
  outcome,  ///< A `result`.
};

template <class T, template <class...> class Template>
inline constexpr bool is_instance = false;

template <template <class...> class Template, class... Arguments>
inline constexpr bool is_instance<Template<Arguments...>, Template> = true;

template <class T>
concept Record = requires { description<T>::fields(); };

/// Written as a list, without names.
template <class T>
concept Positional = description<T>::positional;

/// Its JSON names its type.
template <class T>
concept Tagged = description<T>::tagged;

template <class T>
concept NamedEnum = requires { description<T>::names; };

template <class T>
concept FixedLength = requires { std::tuple_size<T>::value; };

template <class T>
constexpr kind classify() {
  if constexpr (Record<T>) {
    return kind::record;
  } else if constexpr (std::same_as<T, bool>) {
    return kind::flag;
  } else if constexpr (std::integral<T>) {
    // Whether these have a sign depends on the platform.
    const bool portable = !std::same_as<T, char> && !std::same_as<T, wchar_t>;
    return portable && sizeof(T) <= 8 ? kind::whole : kind::none;
  } else if constexpr (Scalar<T>) {
    return kind::scalar;
  } else if constexpr (std::is_enum_v<T>) {
    // An unscoped one may not hold every value of its integer type.
    return NamedEnum<T> || !std::convertible_to<T, int> ? kind::word : kind::none;
  } else if constexpr (std::same_as<T, std::string> || std::same_as<T, std::string_view>) {
    return kind::text;
  } else if constexpr (is_instance<T, std::optional>) {
    return kind::maybe;
  } else if constexpr (is_instance<T, std::variant>) {
    return kind::choice;
  } else if constexpr (requires {
                         requires std::same_as<T, result<decltype(*std::declval<T>())>>;
                       }) {
    return kind::outcome;
  } else if constexpr (std::ranges::forward_range<const T>) {
    // A hash table's order depends on the platform.
    return requires { typename T::hasher; } ? kind::none : kind::list;
  } else {
    return kind::none;
  }
}

template <class T>
inline constexpr kind kind_of = classify<T>();

/// `f(field...)`
template <Record T, class F>
constexpr auto apply_fields(const F& f) {
  return boost::hana::unpack(description<T>::fields(), f);
}

template <class T, class Field>
using field_type = std::remove_cvref_t<decltype(std::declval<Field>().of(std::declval<T>()))>;

template <class T>
struct unlocked : std::type_identity<T> {};

template <class Key, class Mapped>
struct unlocked<std::pair<const Key, Mapped>> : std::type_identity<std::pair<Key, Mapped>> {};

/// A list's item, with a map's key made assignable.
template <class List>
using item_type = typename unlocked<std::ranges::range_value_t<const List>>::type;

/// What an optional or a `result` holds.
template <class T>
using held_type = std::remove_cvref_t<decltype(*std::declval<T>())>;

template <class List>
concept Container = std::default_initializable<List> && requires(List list, item_type<List> item) {
  list.insert(list.end(), std::move(item));
};

template <class T>
struct owner : std::type_identity<T> {};

template <class T>
  requires(kind_of<T> == kind::list && !Container<T> && !FixedLength<T>)
struct owner<T> : std::type_identity<std::vector<item_type<T>>> {};

/// What a field is loaded as: a view's items go into a vector.
template <class T, class Field>
using part_type = typename owner<field_type<T, Field>>::type;

template <class T, class... Parts>
concept HasFactory = requires(Parts... parts) {
  { description<T>::try_make(std::move(parts)...) } -> std::same_as<result<T>>;
};

template <class Field>
concept DataMember = std::is_member_object_pointer_v<decltype(Field::getter)>;

enum class use : bool { saving, loading };

template <class T, use Use>
constexpr bool supports();

template <class T, use Use, class... Field>
constexpr bool supports_fields(Field...) {
  if constexpr (Use == use::saving) {
    return (supports<field_type<T, Field>, Use>() && ...);
  } else {
    // A shape that borrows its points would outlive them.
    constexpr bool borrows = requires {
      requires !std::same_as<T, typename T::template with_scalar<typename T::scalar>>;
    };
    constexpr bool can_assign =
        (std::default_initializable<T> || std::is_aggregate_v<T>) && (DataMember<Field> && ...);
    return !borrows && (HasFactory<T, part_type<T, Field>...> || can_assign) &&
           (supports<part_type<T, Field>, Use>() && ...);
  }
}

template <class T, use Use>
constexpr bool supports() {
  constexpr kind found = kind_of<T>;
  constexpr bool saving = Use == use::saving;
  if constexpr (found == kind::record) {
    return apply_fields<T>([](auto... f) { return supports_fields<T, Use>(f...); });
  } else if constexpr (found == kind::list) {
    return (saving || Container<T> || FixedLength<T>) && supports<item_type<T>, Use>();
  } else if constexpr (found == kind::maybe) {
    // JSON has only one null.
    return kind_of<held_type<T>> != kind::maybe && supports<held_type<T>, Use>();
  } else if constexpr (found == kind::outcome) {
    return saving && supports<held_type<T>, Use>();
  } else if constexpr (found == kind::choice) {
    return []<class... Kinds>(std::type_identity<std::variant<Kinds...>>) {
      return ((Record<Kinds> && !Positional<Kinds> && supports<Kinds, Use>()) && ...);
    }(std::type_identity<T>{});
  } else {
    return found != kind::none && (saving || !std::same_as<T, std::string_view>);
  }
}

/// Empty if x has no name.
template <class E>
constexpr std::string_view name_of(E x) {
  if constexpr (NamedEnum<E>) {
    for (const auto& [value, name] : description<E>::names) {
      if (value == x) return name;
    }
  }
  return {};
}

template <class E>
constexpr auto number_of(E x) {
  return static_cast<std::underlying_type_t<E>>(x);
}

}  // namespace GRAZE_PER_TARGET::detail::io

namespace graze {

/// What prints, hashes and saves: a scalar, an integer, a flag, a scoped enumeration, a string, a
/// type with a `description`, or an ordered range, optional, variant or `result` of those.
template <class T>
concept Savable = detail::io::supports<T, detail::io::use::saving>();

/// The same, but for views and `result`s.
template <class T>
concept Loadable = Savable<T> && detail::io::supports<T, detail::io::use::loading>();

}  // namespace graze
