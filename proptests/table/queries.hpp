// The list of queries.
#pragma once

#include "table/entries.hpp"

#include <graze/graze.hpp>

#include <memory>
#include <vector>

namespace graze::harness {

template <Scalar S, Dimension D>
struct query_list {
  using V = vec<S, D>;
  using shape = any_shape<S, D>;

  static void decisions(table& out) {
    const auto meeting = [&](const char* name, auto query) {
      add_meeting<shape>(out, name, query);
    };
    const auto pair = [&](const char* name, auto query) {
      add_pair<shape, shape>(out, name, query);
    };
    meeting("intersects", [](const auto& a, const auto& b) { return intersects(a, b); });
    meeting("penetrates", [](const auto& a, const auto& b) { return penetrates(a, b); });
    meeting("intersects_strict",
            [](const auto& a, const auto& b) { return intersects_strict(a, b); });
    pair("contains", [](const auto& a, const auto& b) { return contains(a, b); });
    pair("classify", [](const auto& a, const auto& b) { return classify(a, b); });
    if constexpr (D::size == 2) {
      add(out, "orientation",
          [](const V& a, const V& b, const V& c) { return orientation(a, b, c); });
    } else {
      add(out, "orientation",
          [](const V& a, const V& b, const V& c, const V& d) { return orientation(a, b, c, d); });
    }
  }

  static void single_shapes(table& out) {
    add(out, "shape", [](const shape& a) { return a; });
    add(out, "translated", [](const shape& a, const V& by) { return try_translated(a, by); });
    add(out, "support", [](const shape& a, const V& along) { return try_support(a, along); });
    add(out, "support_anchor",
        [](const shape& a, const V& along) { return try_support_anchor(a, along); });
    add_single<shape>(out, "bounds", [](const auto& a) { return try_bounds(a); });
    add(out, "bounding_ball", [](const shape& a) { return try_bounding_ball(a); });
  }

  static void distances(table& out) {
    add_pair<shape, shape>(out, "distance",
                           [](const auto& a, const auto& b) { return distance(a, b); });
    add_pair<shape, shape>(out, "distance_squared",
                           [](const auto& a, const auto& b) { return distance_squared(a, b); });
    add(out, "compare_distance", [](const shape& a, const shape& b, const S& limit) {
      return compare_distance(a, b, limit);
    });
    add(out, "compare_distance",
        [](const shape& a, const shape& b, const shape& c) { return compare_distance(a, b, c); });
    add(out, "compare_distance",
        [](const shape& a, const shape& b, const shape& c, const shape& d) {
          return compare_distance(a, b, c, d);
        });
    add(out, "closest_points", [](const shape& a, const shape& b) {
      require_pointed(a, b);
      return try_closest_points(a, b);
    });
    add(out, "closest_anchors", [](const shape& a, const shape& b) {
      require_pointed(a, b);
      return try_closest_anchors(a, b);
    });
  }

  template <Place P>
  static void closest_to(table& out) {
    add(out, "closest_point", [](const shape& a, const P& p) { return try_closest_point(a, p); });
    add(out, "closest_anchor", [](const shape& a, const P& p) { return try_closest_anchor(a, p); });
  }

  template <Path P>
  static void casts_along(table& out) {
    add_pair<P, shape>(out, "raycast",
                       [](const auto& path, const auto& b) { return raycast(path, b); });
    add(out, "interval", [](const P& path, const shape& b) { return interval(path, b); });
  }

  static void sweeps(table& out) {
    add(out, "interval", [](const segment<S, D>& path, const shape& b, const S& total) {
      return interval(path, b, total);
    });
    add(out, "sweep", [](const shape& a, const V& by, const shape& b) { return sweep(a, by, b); });
    add(out, "sweep_strict",
        [](const shape& a, const V& by, const shape& b) { return sweep_strict(a, by, b); });
    add(out, "sweep_touches",
        [](const shape& a, const V& by, const shape& b) { return sweep_touches(a, by, b); });
    add(out, "sweep_penetrates",
        [](const shape& a, const V& by, const shape& b) { return sweep_penetrates(a, by, b); });
  }

  static void contacts(table& out) {
    add(out, "contact", [](const shape& a, const shape& b) { return try_contact(a, b); });
    add(out, "contact", [](const shape& a, const shape& b, const V& preferred) {
      return try_contact(a, b, preferred);
    });
    add(out, "separation", [](const shape& a, const shape& b) { return try_separation(a, b); });
    add(out, "separation", [](const shape& a, const shape& b, const V& preferred) {
      return try_separation(a, b, preferred);
    });
    add(out, "manifold", [](const shape& a, const shape& b) { return try_manifold(a, b); });
    add(out, "manifold", [](const shape& a, const shape& b, const V& preferred) {
      return try_manifold(a, b, preferred);
    });
    add(out, "manifold", [](const shape& a, const shape& b, const S& margin) {
      return try_manifold(a, b, speculative{margin});
    });
  }

  template <Obstacles<shape> B>
  static void moves_among(table& out) {
    add(out, "advance", [](const shape& a, const V& by, const B& b) { return advance(a, by, b); });
    add(out, "move_and_slide",
        [](const shape& a, const V& by, const B& b) { return move_and_slide(a, by, b); });
    add(out, "push_out", [](const shape& a, const B& b) { return try_push_out(a, b); });
  }

  static void special_pairs(table& out) {
    add(out, "side_of", [](const plane<S, D>& a, const shape& b) { return side_of(a, b); });
    add(out, "side_of", [](const half_space<S, D>& a, const shape& b) { return side_of(a, b); });
    add(out, "is_culled", [](const frustum<S, D>& a, const shape& b) { return is_culled(a, b); });
    add(out, "intersection_point",
        [](const segment<S, D>& a, const segment<S, D>& b) { return intersection_point(a, b); });
    if constexpr (D::size == 2) {
      add(out, "upright_capsule_sweep_enters",
          [](const V& start, const V& end, const S& length, const S& radius, const shape& b) {
            return upright_capsule_sweep_enters(start, end, length, radius, b);
          });
    }
  }

  static void arithmetic(table& out) {
    add(out, "add", [](const S& x, const S& y) { return x + y; });
    add(out, "subtract", [](const S& x, const S& y) { return x - y; });
    add(out, "multiply", [](const S& x, const S& y) { return x * y; });
    add(out, "divide", [](const S& x, const S& y) {
      return y == S{0} ? result<S>{errc::division_by_zero} : result<S>{x / y};
    });
    add(out, "sqrt", [](const S& x) { return graze::sqrt(x); });
    add(out, "sin", [](const S& x) { return graze::sin(x); });
    add(out, "cos", [](const S& x) { return graze::cos(x); });
    add(out, "tan", [](const S& x) { return graze::tan(x); });
    add(out, "asin", [](const S& x) { return graze::asin(x); });
    add(out, "acos", [](const S& x) { return graze::acos(x); });
    add(out, "atan", [](const S& x) { return graze::atan(x); });
    add(out, "atan2", [](const S& y, const S& x) { return graze::atan2(y, x); });
    add(out, "exp", [](const S& x) { return graze::exp(x); });
    add(out, "log", [](const S& x) { return graze::log(x); });
    add(out, "pow", [](const S& x, const S& y) { return graze::pow(x, y); });
  }

 private:
  static void require_pointed(const shape& a, const shape& b) {
    if (a.core().has_lines() && b.core().has_lines()) {
      throw input_error{"two planes or half-spaces have no single pair of closest points"};
    }
  }
};

template <class S, class D>
workshop make_workshop() {
  using shape = any_shape<S, D>;
  return {[](const value& x) { return value::built(std::make_shared<shape>(read<shape>(x))); },
          [](const value& x, const value& offset) {
            const auto moved = read<shape>(x).moved_by(read<vec<S, D>>(offset));
            return moved ? value::built(std::make_shared<shape>(*moved)) : value{};
          },
          [](const value& x) { return write(read<shape>(x)); }};
}

template <class S, class D>
table make_table() {
  using list = query_list<S, D>;
  table out;
  list::decisions(out);
  if constexpr (ExactScalar<S>) {
    list::single_shapes(out);
    list::distances(out);
    list::template closest_to<vec<S, D>>(out);
    list::template closest_to<point<S, D>>(out);
    list::template closest_to<anchor<S, D>>(out);
    list::template casts_along<ray<S, D>>(out);
    list::template casts_along<segment<S, D>>(out);
    list::sweeps(out);
    list::contacts(out);
    list::template moves_among<any_shape<S, D>>(out);
    list::template moves_among<std::vector<any_shape<S, D>>>(out);
    list::special_pairs(out);
    // A case without vectors counts as 2D.
    if constexpr (D::size == 2) list::arithmetic(out);
  }
  return out;
}

}  // namespace graze::harness
