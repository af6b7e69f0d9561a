// Where a mesh's vertices truly are, in GMP's fractions. A 2D place has z = 0.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "meshes.hpp"

namespace graze::meshes {

using reference::exact;
using reference::exact_of;

struct place : std::array<exact, 3> {};

template <class F>
place place_from(const F& f) {
  return {{f(0U), f(1U), f(2U)}};
}

inline place operator-(const place& a, const place& b) {
  return place_from([&](std::size_t k) { return a[k] - b[k]; });
}

inline exact dot(const place& a, const place& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

template <class S, class D>
place place_of(const vec<S, D>& p) {
  return place_from([&](std::size_t k) { return k < D::size ? exact_of(p[k]) : exact{0}; });
}

/// A stored point near p.
template <class S, class D>
vec<S, D> stored(const place& p) {
  return detail::make_vec<D>([&](std::size_t k) { return reference::rounded<S>(p[k]).value; });
}

template <class S, class D>
vec<S, D> anywhere(dice& roll) {
  return vec_from(D{}, [&] { return roll.any<S>(); });
}

/// p + 2(w·(u × p) + u × (u × p)) / |q|², for q = (w, u).
template <class S, class D>
place turned(const rotation<S, D>& q, const place& p) {
  const place u{{exact_of(q.x()), exact_of(q.y()), exact_of(q.z())}};
  const exact w = exact_of(q.w());
  const auto across = [&](const place& v) {
    return place_from([&](std::size_t k) {
      return u[(k + 1) % 3] * v[(k + 2) % 3] - u[(k + 2) % 3] * v[(k + 1) % 3];
    });
  };
  const place once = across(p);
  const place twice = across(once);
  return place_from(
      [&](std::size_t k) { return p[k] + 2 * (w * once[k] + twice[k]) / (w * w + dot(u, u)); });
}

template <class S, class D>
place in_world(const mesh_instance<S, D>& instance, const vec<S, D>& vertex) {
  const place p = place_of(vertex);
  const place scale = place_of(instance.scale());
  const place stretched = place_from([&](std::size_t k) { return p[k] * scale[k]; });
  const place offset = turned(instance.pose().rotation(), stretched);
  const place position = place_of(instance.pose().position());
  return place_from([&](std::size_t k) { return position[k] + offset[k]; });
}

template <class S, class D>
std::vector<std::array<place, 3>> triangles_of(const mesh_instance<S, D>& instance) {
  std::vector<std::array<place, 3>> out;
  const auto at = [&](std::size_t i) { return in_world(instance, instance.mesh().vertices()[i]); };
  for (const auto& [a, b, c] : instance.mesh().triangles()) out.push_back({at(a), at(b), at(c)});
  return out;
}

template <class S, class D>
std::vector<std::array<place, 3>> triangles_of(const triangle_mesh<S, D>& mesh) {
  return triangles_of(mesh_instance{mesh});
}

}  // namespace graze::meshes
