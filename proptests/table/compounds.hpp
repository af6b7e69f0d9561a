// The queries of polygons, chains and proxies. tests/polygon has their properties.
#pragma once

#include "table/between.hpp"
#include "table/bodies.hpp"
#include "table/entries.hpp"
#include "table/terrain.hpp"
#include "table/trees.hpp"
#include "table/worlds.hpp"

#include <graze/query/mass_properties.hpp>
#include <graze/query/move_and_slide.hpp>
#include <graze/query/polygon.hpp>
#include <graze/query/proxy.hpp>
#include <graze/query/push_out.hpp>

#include <array>
#include <optional>
#include <vector>

namespace graze::harness {

template <Scalar S, Dimension D>
value written_mass(const result<mass_data<S, D>>& x) {
  if (!x) return value::error(message(x.error()));
  value out = value::record();
  out.set("mass", write(x->mass)).set("center", write(x->center));
  if constexpr (D::size == 2) {
    out.set("inertia", write(x->inertia));
  } else {
    out.set("inertia", write(x->inertia.rows));
  }
  return out.set("saturated", write(x->saturated));
}

template <Weighable T>
void add_mass(table& out) {
  add(out, "mass_properties", [](const T& a) { return written_mass(try_mass_properties(a)); });
  add(out, "mass_properties", [](const T& a, const scalar_of<T>& density) {
    return written_mass(try_mass_properties(a, density));
  });
}

template <Scalar S>
struct compound_list {
  using V = vec<S, d2>;
  using shape = any_shape<S, d2>;
  using loop = polygon<S>;

  static value of(const std::optional<gap_segment<S>>& x) {
    if (!x) return {};
    return value::record()
        .set("length", value::number(exact_of(x->length), x->saturated))
        .set("start", write(x->start))
        .set("end", write(x->end));
  }

  static value of(const std::optional<penetration<S>>& x) {
    if (!x) return {};
    return value::record()
        .set("depth", value::number(exact_of(x->depth), x->saturated))
        .set("normal", write(x->normal))
        .set("edge", write(x->edge));
  }

  template <class A, class B>
  static void relations(table& out) {
    add(out, "intersects", [](const A& a, const B& b) { return intersects(a, b); });
    add(out, "intersects_strict", [](const A& a, const B& b) { return intersects_strict(a, b); });
    add(out, "penetrates", [](const A& a, const B& b) { return penetrates(a, b); });
    add(out, "distance", [](const A& a, const B& b) { return distance(a, b); });
    if constexpr (requires(A a, B b) { gap(a, b); }) {
      add(out, "gap", [](const A& a, const B& b) { return of(gap(a, b)); });
      add(out, "gap", [](const A& a, const B& b, const S& step) { return of(gap(a, b, step)); });
    }
    if constexpr (Shape<A>) {
      add(out, "contact", [](const A& a, const B& b) { return try_contact(a, b); });
    } else {
      add_terrain<A, B>(out);
    }
  }

  static void polygons(table& out) {
    relations<loop, loop>(out);
    add(out, "collide", [](const loop& a, const loop& b) { return of(collide(a, b)); });
    add(out, "escape", [](const loop& a, const loop& b) { return of(escape(a, b)); });
    add(out, "collide",
        [](const loop& a, const loop& b, const S& step) { return of(collide(a, b, step)); });
    add(out, "escape",
        [](const loop& a, const loop& b, const S& step) { return of(escape(a, b, step)); });
    add(out, "coerce_out", [](const loop& a, const loop& b) { return try_coerce_out(a, b); });
    add(out, "coerce_in", [](const loop& a, const loop& b) { return try_coerce_in(a, b); });
    add(out, "contains", [](const loop& a, const point<S, d2>& p) { return contains(a, p); });
    add(out, "area", [](const loop& a) { return area(a); });
    add(out, "centroid", [](const loop& a) { return centroid(a); });
    add(out, "triangulate", [](const loop& a) {
      std::vector<std::array<V, 3>> all;
      for (const auto& [i, j, k] : triangulate(a)) {
        all.push_back({a.points()[i], a.points()[j], a.points()[k]});
      }
      return all;
    });
    add(out, "convex_decomposition", [](const loop& a) { return try_convex_decomposition(a); });
  }

  template <class C>
  static void obstacles(table& out) {
    relations<C, shape>(out);
    relations<shape, C>(out);
    add_mass<C>(out);
    add(out, "bounds", [](const C& a) { return try_bounds(a); });
    add(out, "raycast", [](const ray<S, d2>& path, const C& b) { return raycast(path, b); });
    add(out, "raycast", [](const segment<S, d2>& path, const C& b) { return raycast(path, b); });
    add(out, "sweep", [](const shape& a, const V& by, const C& b) { return sweep(a, by, b); });
    add(out, "sweep_strict",
        [](const shape& a, const V& by, const C& b) { return sweep_strict(a, by, b); });
    add(out, "push_out", [](const shape& a, const C& b) { return try_push_out(a, b); });
    add(out, "advance", [](const shape& a, const V& by, const C& b) { return advance(a, by, b); });
    add(out, "move_and_slide",
        [](const shape& a, const V& by, const C& b) { return move_and_slide(a, by, b); });
  }
};

/// Any record passes for a shape until it is read, so pairs of compounds come first.
template <class S, class D>
table make_compound_table() {
  table out;
  if constexpr (ExactScalar<S>) add_tree_queries<S, D>(out);
  if constexpr (ExactScalar<S>) add_body_queries<S, D>(out);
  if constexpr (ExactScalar<S> && D::size == 2) {
    using list = compound_list<S>;
    list::polygons(out);
    list::template relations<proxy<S>, proxy<S>>(out);
    add(out, "area", [](const proxy<S>& a) { return area(a); });
    list::template obstacles<polygon<S>>(out);
    list::template obstacles<chain<S>>(out);
    list::template obstacles<proxy<S>>(out);
  }
  if constexpr (ExactScalar<S>) {
    using shape = any_shape<S, D>;
    add_worlds<S, D>(out);
    add_between<S, D>(out);
    add_mass<shape>(out);
    add(out, "centroid", [](const shape& a) { return try_centroid(a); });
    add(out, "area", [](const shape& a) { return area(a); });
    if constexpr (D::size == 3) add(out, "volume", [](const shape& a) { return volume(a); });
  }
  return out;
}

}  // namespace graze::harness
