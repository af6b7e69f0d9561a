// A core in one stage's numbers: its vertices, edges and directions.
#pragma once

#include <graze/number/short_dyadic.hpp>
#include <graze/shape/core.hpp>

#include <cstddef>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

/// a / d, for d > 0.
template <class Column, class Weight>
struct ratio {
  Column a;
  Weight d;
};

template <class Column, class Weight>
ratio(Column, Weight) -> ratio<Column, Weight>;

/// The number of direction k. Vertices have the numbers from 0 up.
constexpr int direction_id(int k) { return ~k; }

template <Scalar S, Dimension D>
constexpr int all_vertices(const core<S, D>& shape) {
  return shape.twin != nullptr ? 2 * shape.vertex_count : shape.vertex_count;
}

template <class Lift, Scalar S, Dimension D>
constexpr auto radius_of(Lift lift, const core<S, D>& shape) {
  return lift(shape.radius) + lift(shape.margin);
}

/// The first axis on which v is largest.
template <Scalar S, Dimension D>
constexpr std::size_t largest_axis(const vec<S, D>& v) {
  std::size_t found = 0;
  for (std::size_t i = 1; i < D::size; ++i) {
    if (less(magnitude(v[found]), magnitude(v[i]))) found = i;
  }
  return found;
}

/// The product axis by axis.
template <class A, class B, std::size_t N>
constexpr auto stretched_by(const number::column<A, N>& scale, const number::column<B, N>& v) {
  return number::per_axis<N>([](const A& a, const B& b) { return a * b; }, scale, v);
}

/// All layouts share the widest types. That costs stack but no time, since long integers only
/// work on the limbs in use, and it lets each search be compiled once.
template <class Lift, Dimension D>
class body {
  using S = typename Lift::scalar;
  using V = vec<S, D>;
  static constexpr std::size_t N = D::size;

  static constexpr auto widest_turn(Lift lift, const rotation<S, D>& q) {
    return turn_of(product(lift_rotation(lift, q), lift_rotation(lift, q)));
  }
  static constexpr auto widest_local(Lift lift, const plane_equation<S, D>& e, const V& v) {
    const auto corner = corner_of(lift, &e, {});
    const auto foot = e.foot(lift);
    return ratio{corner.a + foot.a + anchor_terms(lift, v, v, v) + half_axis(lift, {}),
                 corner.d + foot.d + lift(v.x)};
  }
  static constexpr auto half_axis(Lift lift, const std::array<V, 3>& held) {
    return scaled<-1>(lift(held[0]) * (lift(held[1].x) + lift(held[1].y)));
  }

  using matrix = decltype(widest_turn(std::declval<Lift>(), {}));
  using local = decltype(widest_local(std::declval<Lift>(), {}, {}));
  using offset = decltype(std::declval<Lift>().offset(V{}, V{}));
  using frame_offset = decltype(std::declval<matrix>() * offset{} + offset{} + offset{} + offset{});

  static constexpr auto widest_edge(const matrix& m, const local& p, const frame_offset& lead) {
    const auto step = p.a * p.d - p.a * p.d + p.a;
    const auto weight = p.d * p.d + p.d;
    return ratio{-(m * step + step + lead * weight), m.norm * weight + weight};
  }

 public:
  using edge_type = decltype(widest_edge(std::declval<matrix>(), {}, {}));
  using vector = decltype(edge_type::a);
  using weight = decltype(edge_type::d);

  /// Positions count from `origin`, which keeps the filter sharp far from zero. With a `viewer`
  /// they are in the axes that it turns to, and the shape has one frame at most.
  GRAZE_NOINLINE constexpr body(Lift lift, const core<S, D>& shape, const V& origin,
                                const rotation<S, D>* viewer = nullptr)
      : lift_(lift), shape_(&shape), origin_(&origin), is_viewed_(viewer != nullptr) {
    const pose<S, D>& inner = shape.frames[0];
    const pose<S, D>& outer = shape.frames[1];
    const offset base = lift.offset(origin, outer.position());
    if (viewer != nullptr) {
      aligned_ = *viewer == outer.rotation();
      if (!aligned_ || compare(origin, outer.position()) != 0)
        place({}, viewer->inverse(), base, &outer.rotation());
    } else if (shape.frame_count == 2) {
      place(base, outer.rotation(), number::widened<offset>(lift(inner.position())),
            &inner.rotation());
    } else {
      place(base, outer.rotation(), {}, nullptr);
    }
  }

  [[nodiscard]] constexpr const core<S, D>& shape() const { return *shape_; }

  [[nodiscard]] constexpr bool is_stored_in_world() const {
    return shape_->frame_count == 0 && shape_->stores_vertices() && !is_viewed_;
  }
  [[nodiscard]] constexpr V stored(int i) const { return copy(i).vertex(own(i)); }

  /// Vertex i, less the origin.
  [[nodiscard]] GRAZE_NOINLINE constexpr auto position(int i) const {
    const auto placed = [&](const local& p) {
      return ratio{rotated(p.a) + (lead_ + twin_step(0, i)) * p.d, times_norm(p.d)};
    };
    using point = decltype(placed({}));
    using place = decltype(point::a);
    const decltype(point::d) whole{number::one{}};
    if (is_stored_in_world())
      return point{number::widened<place>(lift_.offset(*origin_, stored(i))), whole};
    if (!shape_->stores_vertices() || in_twin(i)) return placed(local_point(i));
    const auto p = lift_(stored(i));
    if (!turned_) return point{number::widened<place>(p + lead_), whole};
    return point{aligned_ ? number::widened<place>(p * turn_.norm + lead_)
                          : number::widened<place>(turn_ * p + lead_),
                 turn_.norm};
  }

  /// Whether `gap_to` applies: both store their vertices in the pair's axes.
  [[nodiscard]] constexpr bool is_aligned_with(const body& other) const {
    const auto is_framed = [](const core<S, D>& own) {
      return own.frame_count > 0 && own.stores_vertices() && own.twin == nullptr;
    };
    return (is_stored_in_world() && other.is_stored_in_world()) ||
           (!turned_ && (!other.turned_ || other.aligned_) && is_framed(*shape_) &&
            is_framed(*other.shape_));
  }

  /// The other's vertex j less its own vertex i.
  [[nodiscard]] constexpr auto gap_to(int i, const body& other, int j) const {
    const auto step = lift_.offset(stored(i), other.stored(j));
    using gap = decltype((step - lead_) * turn_.norm + lead_);
    // Equal coordinates then give a zero that the filter is sure of.
    if (is_stored_in_world()) return ratio{number::widened<gap>(step), times_norm(number::one{})};
    return ratio{other.times_norm(step - lead_) + other.lead_, other.times_norm(number::one{})};
  }

  /// From vertex i to vertex j; or, if j is a direction, that direction with no weight.
  [[nodiscard]] GRAZE_NOINLINE constexpr edge_type edge(int i, int j, bool reversed = false) const {
    if (j < 0) return {direction(direction_id(j), reversed), {}};
    if (reversed) std::swap(i, j);
    if (shape_->stores_vertices()) {
      return placed_edge(lift_.offset(stored(i), stored(j)), number::one{}, i, j);
    }
    const local p = local_point(i);
    const local q = local_point(j);
    return placed_edge(q.a * p.d - p.a * q.d, p.d * q.d, i, j);
  }

  /// A positive multiple of `edge(i, j).a`, in as few bits as come easily.
  [[nodiscard]] GRAZE_NOINLINE constexpr vector heading(int i, int j) const {
    if (j < 0 || !shape_->stores_vertices() || in_twin(i) != in_twin(j)) return edge(i, j).a;
    const auto step = shortened(lift_.offset(stored(i), stored(j)));
    return aligned_ || !turned_ ? number::widened<vector>(step)
                                : number::widened<vector>(turn_ * step);
  }

  template <class Column>
  [[nodiscard]] constexpr auto rotated(const Column& v) const {
    using turned = decltype(turn_ * v);
    return turned_ ? turn_ * v : number::widened<turned>(v);
  }

  /// A positive multiple of v in the shape's own axes.
  template <class Column>
  [[nodiscard]] GRAZE_NOINLINE constexpr auto unrotated(const Column& v) const {
    using turned = decltype(turn_.back(v));
    return turned_ && !aligned_ ? turn_.back(v) : number::widened<turned>(v);
  }

  /// The point whose position is p, in the shape's stored coordinates.
  template <class Ratio>
  [[nodiscard]] GRAZE_NOINLINE constexpr auto unplaced(const Ratio& p) const {
    const auto norm = times_norm(number::one{});
    const auto d = times_norm(p.d);
    return ratio{unrotated(p.a * norm - lead_ * p.d),
                 aligned_ ? number::widened<decltype(times_norm(d))>(d) : times_norm(d)};
  }

  /// The opposite of the sum of its equations' normals.
  [[nodiscard]] constexpr vector inward() const {
    const auto planes = shape_->planes;
    const auto n = [&](std::size_t k) { return lift_(k < planes.size() ? planes[k].normal : V{}); };
    return number::widened<vector>(rotated(-(n(0) + n(1) + n(2) + n(3) + n(4) + n(5))));
  }

 private:
  static constexpr matrix blank() {
    const decltype(matrix::norm) none{};
    if constexpr (N == 2) return {{{{none, none}, {none, none}}}, none};
    if constexpr (N == 3)
      return {{{{none, none, none}, {none, none, none}, {none, none, none}}}, none};
  }

  /// At `base`, turned by `outer`; and within that at `within`, turned by `inner` if there is one.
  constexpr void place(const offset& base, const rotation<S, D>& outer, const offset& within,
                       const rotation<S, D>* inner) {
    if (inner != nullptr && inner->is_identity() && !aligned_)
      return place(base, outer, within, nullptr);
    turned_ = inner != nullptr || !outer.is_identity();
    if (!turned_) {
      lead_ = number::widened<frame_offset>(base + within);
      return;
    }
    const auto q = lift_rotation(lift_, outer);
    const auto first = turn_of(q);
    if (inner != nullptr && !aligned_) {
      const auto p = lift_rotation(lift_, *inner);
      turn_ = turn_of(product(q, p));
      lead_ = number::widened<frame_offset>(base * turn_.norm + (first * within) * turn_of(p).norm);
      return;
    }
    turn_.norm = first.norm;
    for (std::size_t k = 0; k < N; ++k) {
      using row = number::column<decltype(turn_.norm), N>;
      if (aligned_) turn_.rows[k][k] = first.norm;
      if (!aligned_) turn_.rows[k] = number::widened<row>(first.rows[k]);
    }
    lead_ = number::widened<frame_offset>(base * first.norm + first * within);
  }

  template <class T>
  [[nodiscard]] constexpr auto times_norm(const T& x) const {
    return turned_ ? x * turn_.norm : number::widened<decltype(x * turn_.norm)>(x);
  }

  [[nodiscard]] constexpr bool in_twin(int i) const { return i >= shape_->vertex_count; }
  [[nodiscard]] constexpr const core<S, D>& copy(int i) const {
    return in_twin(i) ? *shape_->twin : *shape_;
  }
  [[nodiscard]] constexpr int own(int i) const { return in_twin(i) ? i - shape_->vertex_count : i; }

  /// From the frame of vertex i to that of vertex j.
  [[nodiscard]] constexpr auto twin_step(int i, int j) const {
    using step = decltype(offset{} * turn_.norm);
    if (in_twin(i) == in_twin(j)) return step{};
    return lift_.offset(copy(i).frames[1].position(), copy(j).frames[1].position()) *
           times_norm(number::one{});
  }

  template <class Column, class Weight>
  [[nodiscard]] constexpr edge_type placed_edge(const Column& step, const Weight& d, int i,
                                                int j) const {
    if (in_twin(i) == in_twin(j)) return {number::widened<vector>(rotated(step)), times_norm(d)};
    return {number::widened<vector>(rotated(step) + twin_step(i, j) * d), times_norm(d)};
  }

  [[nodiscard]] GRAZE_NOINLINE constexpr local local_point(int i) const {
    const auto as_local = [](const auto& p) {
      return local{number::widened<decltype(local::a)>(p.a),
                   number::widened<decltype(local::d)>(p.d)};
    };
    const core<S, D>& shape = copy(i);
    const auto& held = shape.held;
    if (shape.stores_vertices()) return as_local(over(lift_(stored(i))));
    switch (shape.kind) {
      case layout::axis:
        return as_local(over(negated_if(own(i) == 0, half_axis(lift_, held))));
      case layout::anchor:
        return as_local(over(anchor_terms(lift_, held[0], held[1], held[2])));
      case layout::stretched:
        return as_local(
            over(stretched_by(lift_(*shape.scale), lift_(held[static_cast<std::size_t>(own(i))]))));
      case layout::frustum:
        return as_local(
            corner_of(lift_, shape.planes.data(), shape.corners[static_cast<std::size_t>(own(i))]));
      default:
        return as_local(shape.equation(0).foot(lift_));
    }
  }

  /// A plane's directions are its tangents in opposite pairs, and then a half-space's inward
  /// normal.
  [[nodiscard]] GRAZE_NOINLINE constexpr vector direction(int k, bool reversed) const {
    const auto at = static_cast<std::size_t>(k);
    const auto world = [&](bool negate, const auto& v) {
      return number::widened<vector>(rotated(negated_if(negate != reversed, v)));
    };
    if (!shape_->from_planes()) return world(false, lift_.offset(shape_->held[2], shape_->held[1]));
    if (shape_->kind == layout::frustum) {
      return world(false, crease_of(lift_, shape_->planes.data(), shape_->creases[at]));
    }
    const V& n = shape_->planes[0].normal;
    if (at == 2 * (N - 1)) return world(true, lift_(n));
    const std::size_t pivot = largest_axis(n);
    const std::size_t other = (pivot + 1 + at / 2) % N;
    decltype(-lift_(n)) tangent{};
    tangent[other] = lift_(n[pivot]);
    tangent[pivot] = -lift_(n[other]);
    return world(at % 2 != 0, tangent);
  }

  Lift lift_;
  const core<S, D>* shape_;
  const V* origin_;
  bool is_viewed_;
  bool turned_ = false;
  /// It turns as the viewer does, so its matrix is its norm times the identity.
  bool aligned_ = false;
  matrix turn_ = blank();
  /// From the origin to the inner frame, times the turn's norm.
  frame_offset lead_;
};

}  // namespace GRAZE_PER_TARGET::detail
