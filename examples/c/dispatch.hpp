// What the table's calls are written with.
#pragma once

#include "picture.hpp"
#include "saving.hpp"
#include "vocabulary.hpp"

#ifndef GRAZE_C_NO_JSON
#include "json.hpp"
#endif

namespace graze::c {

template <Scalar S, Dimension D>
result<object<S, D>> moved_by(const object<S, D>& shape, const vec<S, D>& offset) {
  result<object<S, D>> out = errc::wrong_type;
  const auto keep = [&](auto made) { out = erased(std::move(made)); };
  const auto inner = [&](const any_convex<S, D>& held) -> result<any_convex<S, D>> {
    const auto found = moved_by<S, D>(held, offset);
    if (!found) return found.error();
    return any_convex{*found};
  };
  visit_kind(shape, [&]<class T>(const T& typed, std::int32_t) {
    if constexpr (io::is_instance<T, expanded>) {
      keep(detail::assemble<T>(inner(typed.shape()), result<S>{typed.margin()}));
    } else if constexpr (io::is_instance<T, one_way>) {
      keep(detail::assemble<T>(inner(typed.shape()), result<vec<S, D>>{typed.front()}));
    } else if constexpr (io::is_instance<T, compound>) {
      std::vector<any_convex<S, D>> all;
      for (const auto& one : typed.parts()) {
        const auto found = inner(one);
        if (!found) return void(out = found.error());
        all.push_back(*found);
      }
      keep(T::try_make(all));
    } else if constexpr (Described<T>) {
      using made = std::remove_cvref_t<decltype(*try_translated(typed, offset))>;
      if constexpr (std::same_as<made, T>) {
        keep(try_translated(typed, offset));
      } else {
        // A mesh becomes an instance, which is a kind of its own; a solid one has none.
        if constexpr (!io::is_instance<made, solid_mesh>) keep(try_translated(typed, offset));
      }
    }
  });
  return out;
}

/// `f(convex shape or compound)`
template <Scalar S, Dimension D, class F>
auto on(const object<S, D>& a, const F& f) {
  using answer = decltype(f(any_convex{a}));
  return a.is().is_convex ? f(any_convex{a}) : answer(f(any_compound{a}));
}

template <Scalar S, Dimension D, class F>
auto on(const object<S, D>& a, const object<S, D>& b, const F& f) {
  return on(a, [&](const auto& x) { return on(b, [&](const auto& y) { return f(x, y); }); });
}

/// `f(a as one of the types)`, or else `otherwise()`.
template <class... T, Scalar S, Dimension D, class F, class G>
auto as_one_of(const object<S, D>& a, const F& f, const G& otherwise) {
  std::optional<decltype(otherwise())> out;
  const auto offer = [&](const auto* typed) {
    return typed != nullptr && (out.emplace(f(*typed)), true);
  };
  return (offer(a.template as<T>()) || ...) ? *std::move(out) : otherwise();
}

/// At an edge or corner, these shapes give a face's normal, which their cores would not. A tree
/// finds this overload too.
template <Path P, Scalar S, Dimension D>
std::optional<hit<S, D>> raycast(const P& path, const any_convex<S, D>& target) {
  using facet = std::conditional_t<D::size == 2, segment<S, D>, triangle<S, D>>;
  const auto cast = [&](const auto& b) { return graze::raycast(path, b); };
  return as_one_of<aabb<S, D>, obb<S, D>, facet>(target, cast, [&] { return cast(target); });
}

/// As `on`, but a compound that has searches of its own keeps its type.
template <Scalar S, Dimension D, class F>
auto on_world(const object<S, D>& a, const F& f) {
  const auto erased = [&] { return on(a, f); };
  if constexpr (D::size == 2) {
    return as_one_of<polygon<S>, chain<S>, proxy<S>, cell_grid<S, D>>(a, f, erased);
  } else {
    return as_one_of<triangle_mesh<S, D>, mesh_instance<S, D>, solid_mesh<triangle_mesh<S, D>>,
                     height_field<S>, cell_grid<S, D>>(a, f, erased);
  }
}

/// The same for the second of a pair, if the first is convex.
template <Scalar S, Dimension D, class F>
auto on_world(const object<S, D>& a, const object<S, D>& b, const F& f) {
  if (!a.is().is_convex) return on(b, [&](const auto& y) { return f(any_compound{a}, y); });
  return on_world(b, [&](const auto& y) { return f(any_convex{a}, y); });
}

/// `f(a as one of the types)`, or `wrong_type`.
template <class Answer, class... T, Scalar S, Dimension D, class F>
result<Answer> only(const object<S, D>& a, const F& f) {
  return as_one_of<T...>(a, f, [] { return result<Answer>{errc::wrong_type}; });
}

template <class Answer, Scalar S, Dimension D, class F>
result<Answer> on_path(const object<S, D>& path, const F& f) {
  return only<Answer, ray<S, D>, segment<S, D>>(path, f);
}

/// `f(a, b)` on two of one type, or `wrong_type`.
template <class Answer, class T, Scalar S, Dimension D, class F>
result<Answer> on_two(const object<S, D>& a, const object<S, D>& b, const F& f) {
  if (a.template as<T>() == nullptr || b.template as<T>() == nullptr) return errc::wrong_type;
  return f(*a.template as<T>(), *b.template as<T>());
}

/// `f(held as a T)`, whose `result` tells only whether it worked.
template <class T, Scalar S, Dimension D, class F>
result<nothing> edit(handle<S, D>& held, const F& f) {
  T* found = held.shape.template edit<T>();
  if (found == nullptr) return errc::wrong_type;
  const errc code = f(*found).error();
  if (code != errc{}) return code;
  return nothing{};
}

/// `Sweepable`
template <Scalar S, Dimension D>
bool is_sweepable(const any_convex<S, D>& a) {
  const shape_traits& own = a.is().traits;
  return own.has_lines || (own.bounded && !own.curved && !own.from_planes);
}

/// `SweepablePair`
template <Scalar S, Dimension D>
bool are_sweepable(const any_convex<S, D>& a, const any_convex<S, D>& b) {
  return is_sweepable(a) && is_sweepable(b) &&
         !(a.is().traits.has_lines && b.is().traits.has_lines);
}

template <class Hit>
auto as_cast(const std::optional<Hit>& found) {
  using V = typename decltype(found->normal)::value_type;
  std::optional<cast_hit<scalar_of<V>, dimension_of<V>>> out;
  if (!found) return out;
  static_cast<hit_for<V>&>(out.emplace()) = *found;
  if constexpr (requires { found->triangle_index; }) out->triangle_index = found->triangle_index;
  if constexpr (requires { found->cell; }) out->cell = found->cell;
  return out;
}

template <Path P>
auto cast_at(const P& path, const object<scalar_of<P>, dimension_of<P>>& target) {
  return on_world(target, [&](const auto& b) { return as_cast(raycast(path, b)); });
}

inline std::vector<std::uint64_t> keys_of(const std::vector<tree_handle>& handles) {
  std::vector<std::uint64_t> out;
  out.reserve(handles.size());
  for (const tree_handle& one : handles) out.push_back(one.key());
  return out;
}

}  // namespace graze::c
