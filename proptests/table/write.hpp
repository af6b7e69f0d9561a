// graze's shapes and answers as values. A new kind of answer needs one `written` overload.
#pragma once

#include "table/shapes.hpp"

#include <graze/query/advance.hpp>
#include <graze/query/closest.hpp>
#include <graze/query/contact.hpp>
#include <graze/query/contains.hpp>
#include <graze/query/interval.hpp>
#include <graze/query/manifold.hpp>
#include <graze/query/move_and_slide.hpp>
#include <graze/query/raycast.hpp>
#include <graze/query/results/piece_manifold.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace graze::harness {

template <Scalar S>
exact exact_of(const S& x) {
  if constexpr (!ExactScalar<S>) {
    return exact_of(x.value());
  } else if constexpr (std::floating_point<S>) {
    // The processor's own operators overflow to infinity, which has no exact form.
    if (!is_finite(x)) throw error{errc::out_of_range};
    return exact{static_cast<double>(x)};
  } else if constexpr (requires { S::fraction_bits; }) {
    const std::int64_t raw = x.raw();
    const mpz_class whole =
        (mpz_class{static_cast<std::int32_t>(raw >> 32)} << 32) + static_cast<std::uint32_t>(raw);
    return exact{whole} >> S::fraction_bits;
  } else {
    return exact{x.value().backend().data()};
  }
}

inline value written(const value& x) { return x; }
inline value written(std::same_as<bool> auto set) { return value::flag(set); }
inline value written(std::same_as<int> auto sign) { return value::number(sign); }

inline value written(containment x) {
  return value::word(x == containment::disjoint    ? "disjoint"
                     : x == containment::contained ? "contained"
                                                   : "intersecting");
}

inline value written(plane_side x) {
  return value::word(x == plane_side::back    ? "back"
                     : x == plane_side::front ? "front"
                                              : "intersecting");
}

template <Scalar S>
value written(const measured<S>& x) {
  return value::number(exact_of(x.value), x.saturated);
}

template <class T>
value written(const std::optional<T>& x) {
  return x ? write(*x) : value{};
}

template <class T>
value written(const result<T>& x) {
  return x ? write(*x) : value::error(message(x.error()));
}

template <class V>
value written(const point_pair<V>& x) {
  return value::record().set("on_a", write(x.on_a)).set("on_b", write(x.on_b));
}

template <Scalar S, Dimension D>
value written(const hit<S, D>& x) {
  return value::record()
      .set("t", value::number(exact_of(x.t), x.saturated))
      .set("saturated", write(x.saturated))
      .set("started_inside", write(x.started_inside))
      .set("point", write(x.point))
      .set("normal", write(x.normal));
}

template <Scalar S>
value written(const stretch<S>& x) {
  return value::record()
      .set("enter", write(x.enter))
      .set("exit", write(x.exit))
      .set("starts_inside", write(x.starts_inside))
      .set("ends_inside", write(x.ends_inside))
      .set("endless", write(x.endless));
}

template <Scalar S, Dimension D>
value written(const progress<S, D>& x) {
  return value::record()
      .set("displacement", write(x.displacement))
      .set("blocked", write(x.blocked))
      .set("started_inside", write(x.started_inside));
}

template <Scalar S, Dimension D>
value written(const slide<S, D>& x) {
  return write<progress<S, D>>(x).set("normals", write(x.normals()));
}

template <Scalar S, Dimension D>
value written(const parting<S, D>& x) {
  return value::record()
      .set("depth", value::number(exact_of(x.depth), x.saturated))
      .set("saturated", write(x.saturated))
      .set("normal", write(x.normal));
}

template <Scalar S, Dimension D>
value written(const contact_point<S, D>& x) {
  return write(parting<S, D>{x.depth, x.saturated, x.normal})
      .set("on_a", write(x.on_a))
      .set("on_b", write(x.on_b));
}

template <Scalar S, Dimension D>
value written(const manifold_point<S, D>& x) {
  return value::record()
      .set("depth", write(x.depth))
      .set("on_a", write(x.on_a))
      .set("on_b", write(x.on_b))
      .set("id", write(std::array{x.id.a_from, x.id.a_to, x.id.b_from, x.id.b_to}));
}

template <Scalar S, Dimension D>
value written(const contact_manifold<S, D>& x) {
  return value::record()
      .set("depth", write(x.depth))
      .set("normal", write(x.normal))
      .set("points", write(x.points()));
}

/// A piece is named by its part alone, since no case holds a range.
template <Scalar S, Dimension D>
value written(const piece_point<S, D>& x) {
  const auto part = [](const piece_id& of) { return of.part ? value::number(*of.part) : value{}; };
  return write(manifold_point<S, D>{x.depth, x.on_a, x.on_b, x.id.features})
      .set("a_part", part(x.a_piece))
      .set("b_part", part(x.b_piece));
}

template <Scalar S, Dimension D>
value written(const piece_manifold<S, D>& x) {
  return value::record()
      .set("depth", write(x.depth))
      .set("normal", write(x.normal))
      .set("points", write(x.points()));
}

template <class T>
value write(const T& x) {
  if constexpr (Scalar<T>) {
    return value::number(exact_of(x));
  } else if constexpr (Vector<T>) {
    value out = value::list();
    for (std::size_t i = 0; i < T::dimension::size; ++i) out.items().push_back(write(x[i]));
    return out;
  } else if constexpr (Rotation<T>) {
    return write(x.components());
  } else if constexpr (AnyShape<T>) {
    return x.written();
  } else if constexpr (Described<T>) {
    value out = value::record(T::name);
    with_fields<T>([&](auto... f) { (out.set(f.name, write(f.of(x))), ...); });
    return out;
  } else if constexpr (requires { written(x); }) {
    return written(x);
  } else {
    value out = value::list();
    for (const auto& item : x) out.items().push_back(write(item));
    return out;
  }
}

}  // namespace graze::harness
