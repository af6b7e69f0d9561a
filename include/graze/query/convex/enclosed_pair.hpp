// The prepared pair: two cores in the frame of the first, in enclosures.
//
// Lengths count in a power of two that no vertex, radius or offset exceeds, so that sizes are known
// beforehand. It has the members of `exact_pair`, and the same formulas run on both.
#pragma once

#include <graze/query/convex/axis.hpp>
#include <graze/query/convex/vertex_table.hpp>
#include <graze/scalar/enclose.hpp>

#include <array>
#include <concepts>
#include <cstddef>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

template <number::Real T, Scalar S, Dimension D>
class enclosed_pair {
  static constexpr std::size_t N = D::size;
  static constexpr bool has_tables = std::same_as<T, number::coarse>;
  using V = vec<S, D>;
  using turn = number::enclosed_rotation<T, N>;
  using lifter_type = enclosing_lifter<T, S>;

 public:
  static constexpr std::size_t axes = N;
  static constexpr bool is_exact = false;
  using value = number::enclosed<T>;
  using vector = number::enclosed_column<T, N>;
  using point = ratio<vector, number::one>;

  const core_pair<S, D>* cores;
  lifter_type lift;
  /// The normal's squared length.
  static constexpr number::one size{};
  /// `b`'s rotation, and whether it is known to be none.
  turn relative;
  bool is_aligned;
  /// How long `a` has advanced, in units of 2^time_power.
  value time;
  int time_power = 0;

  /// Lengths count in 2^power.
  // NOLINTNEXTLINE(*-member-init): each member is set once.
  GRAZE_WHOLE enclosed_pair(const core_pair<S, D>& pair, int power) : cores(&pair), lift(power) {
    const core<S, D>&a = *pair.a, &b = *pair.b;
    prepare(a, sides_[0]);
    prepare(b, sides_[1]);
    lead_ = lift(a.origin(), b.origin());
    is_aligned = a.frames[1].rotation() == b.frames[1].rotation();
    if (a.frame_count == 2 || b.frame_count == 2) [[unlikely]] {
      nest();
    } else {
      is_turned_ = !a.frames[1].rotation().is_identity();
      if (is_turned_) world_ = matrix_of(a.frames[1].rotation());
      if (is_aligned) {
        relative = turn::identity();
      } else if (is_turned_ && b.frames[1].rotation().is_identity()) {
        relative = world_.inverse();
      } else {
        turn own = matrix_of(b.frames[1].rotation());
        relative = is_turned_ ? world_.undone_after(own) : own;
      }
    }
    if (is_turned_) lead_ = world_.back(lead_);
    GRAZE_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
      sides_[0].axes[k] = turn::identity().rows[k];
      sides_[1].axes[k] = relative.axis(k).mid;
    }
    sides_[0].axis_error = 0;
    sides_[1].axis_error = relative.error;
  }

  [[nodiscard]] const core<S, D>& shape(int side) const { return *sides_[side == 0 ? 0 : 1].shape; }
  [[nodiscard]] bool is_rounded(int side) const { return sides_[side == 0 ? 0 : 1].is_rounded; }
  [[nodiscard]] bool is_box(int side) const { return sides_[side == 0 ? 0 : 1].is_box; }
  [[nodiscard]] vector normal() const { return {normal_.mid, number::unit_size, normal_.error}; }

  /// A solid box's least corner, or its greatest.
  [[nodiscard]] vector box_end(int side, std::size_t end) const {
    return {sides_[side == 0 ? 0 : 1].ends[end], 1, lifter_type::input_error};
  }

  /// Keeps the vertices of short lists at hand. `position` needs it.
  GRAZE_WHOLE void tabulate()
    requires has_tables
  {
    tabulate(0);
    tabulate(1);
  }

  [[nodiscard]] bool is_tabulated(int side) const { return sides_[side == 0 ? 0 : 1].is_short; }

  [[nodiscard]] const auto& table(int side) const { return tables_[side == 0 ? 0 : 1]; }

  /// Vertex i in its core's own axes, from its origin.
  [[nodiscard]] vector local(int side, int i) const {
    const core<S, D>& own = shape(side);
    if (own.list != nullptr && own.frame_count > 0 && own.shift == nullptr)
      return lift(own.list[i]);
    return within_unit(read_local(own, i));
  }

  /// The same in the pair's axes.
  [[nodiscard]] vector arm(int side, int i) const {
    if constexpr (has_tables) {
      if (is_tabulated(side)) [[likely]] {
        return {table(side)[static_cast<std::size_t>(i)], 1, sides_[side == 0 ? 0 : 1].error};
      }
    }
    return within_unit(read_arm(side, i));
  }

  /// From `a`'s origin to `b`'s.
  [[nodiscard]] vector lead() const { return {lead_.mid, 1, lead_.error}; }

  [[nodiscard]] point position(int side, int i) const {
    vector p = arm(side, i);
    vector placed = side == 0 ? p : p + lead();
    return {{placed.mid, 2, placed.error}, {}};
  }

  [[nodiscard]] point middle(const edge_id& e) const {
    return {scaled<-1>(position(e.side, e.from).a + position(e.side, e.to).a), {}};
  }

  /// From `a`'s vertex to `b`'s.
  [[nodiscard]] point gap(const vertex_ids& ids) const {
    return {(arm(1, ids[1]) - arm(0, ids[0])) + lead(), {}};
  }

  /// The same without its bounds, for a proposer.
  [[nodiscard]] auto tabulated_gap(int i, int j) const {
    return (table(1)[static_cast<std::size_t>(j)] - table(0)[static_cast<std::size_t>(i)]) +
           lead_.mid;
  }

  /// A positive multiple of the edge, which may have few digits if it is short.
  [[nodiscard]] vector step(const edge_id& e) const {
    return arm(e.side, e.to) - arm(e.side, e.from);
  }

  /// The same with all its digits.
  [[nodiscard]] vector heading(const edge_id& e) const {
    const auto bits = static_cast<unsigned>(e.from ^ e.to);
    return within_unit(is_box_edge(e) ? negated_if(e.to < e.from, box_axis(e.side, bits >> 1U))
                                      : read_heading(e));
  }

  /// The same or its opposite.
  [[nodiscard]] vector line(const edge_id& e) const {
    const auto bits = static_cast<unsigned>(e.from ^ e.to);
    return within_unit(is_box_edge(e) ? box_axis(e.side, bits >> 1U) : read_heading(e));
  }

  /// One of the axes in which a core stores its vertices.
  [[nodiscard]] vector box_axis(int side, std::size_t k) const {
    const auto& own = sides_[side == 0 ? 0 : 1];
    return {own.axes[k], 1, own.axis_error};
  }

  [[nodiscard]] value radius(int side) const {
    return within_unit(sides_[side == 0 ? 0 : 1].radius);
  }
  [[nodiscard]] value reach() const { return within_unit(radius(0) + radius(1)); }
  [[nodiscard]] value margin() const { return lift(cores->margin); }

  [[nodiscard]] vector from_world(const V& v) const { return from_world(V{}, v); }

  [[nodiscard]] GRAZE_WHOLE vector from_world(const V& from, const V& to) const {
    vector v = lifter_type::direction(from, to);
    return is_turned_ ? world_.back(v) : v;
  }

  [[nodiscard]] GRAZE_NOINLINE ratio<vector, value> motion() const {
    const auto& [from, to] = cores->motion;
    const int power =
        lifter_type::fitting(rough_reader<S>::size_squared(from, to)).power() - lift.power();
    const auto factor = [](int by) {
      const double part = number::power_of_two(by < 0 ? number::larger(by, -900) : 0);
      return by < -900 ? number::unknown<T> : number::exactly<T>(part, part);
    };
    return {from_world(from, to) * factor(power), factor(-power)};
  }

  /// A point or direction in world axes.
  [[nodiscard]] vector to_world(const vector& v) const { return is_turned_ ? world_ * v : v; }

  /// One of two fixed directions in `a`'s own frame, along which level editors align nothing.
  [[nodiscard]] vector skew(bool second) const
    requires(N == 3)
  {
    vector out{{T{0.75}, T{second ? -0.375 : 0.1875}, T{0.046875}}, 1, 0};
    return shape(0).frame_count == 2 ? inner_of(0).back(out) : out;
  }

  /// From the pair's axes to those in which `b` stores its vertices.
  [[nodiscard]] vector unturned(const vector& v) const { return is_aligned ? v : relative.back(v); }

  /// In the frame that holds the side's anchors.
  [[nodiscard]] vector own(int side, const point& p) const {
    vector inner = side == 0 ? p.a : unturned(p.a - lead());
    if (shape(side).frame_count < 2) return inner;
    return inner_of(side) * inner + lift(shape(side).frames[0].position());
  }

  [[nodiscard]] vector own_direction(int side, const vector& v) const {
    vector inner = side == 0 ? v : unturned(v);
    return shape(side).frame_count < 2 ? inner : inner_of(side) * inner;
  }

  /// Moves `b` by -shift, which is to move `a` by it. It must end within the unit.
  void advance(const vector& shift) {
    lead_ = lead() - shift;
    if (!(to_double(dot(lead_.mid, lead_.mid)) < 1 - 0x1p-20 && lead_.error < 0x1p-24))
      lead_ = number::unknown<decltype(lead_.mid)>;
  }

  void restore_lead(const vector& lead) { lead_ = lead; }

  // What a formula does differently in exact numbers.

  static vector as_normal(const vector& n) { return normalized(n); }
  /// For a vector of unit length.
  static number::one squared(const vector&) { return {}; }
  static ratio<value, number::one> quotient(const value& a, const value& d) { return {a / d, {}}; }
  static auto fraction_of(const value& a, const value& d) { return quotient(a, d); }
  static point as_point(const point& p) { return p; }

  static point advanced(const point& p, const vector& along, const ratio<value, number::one>& by) {
    return {p.a + along * by.a, {}};
  }

  static value signed_value(const value& x) { return x; }

  template <class A, class B, class C, class E>
  static value signed_value(const number::surd<A, B, C, E>& x) {
    return value_of(x);
  }

  void aim(const contact_axis<S, D>& axis) {
    const edge_id &e = axis.edges.front(), &f = axis.edges.back();
    const auto bits = static_cast<unsigned>((e.from ^ e.to) | (f.from ^ f.to));
    auto across = ~bits & ((1U << N) - 1);
    if (axis.is_facet_of(e.side) && is_box(e.side) && e.from == 0 && f.from == 0 && across != 0 &&
        (across & (across - 1)) == 0 && (N == 2 || e.to + f.to == static_cast<int>(bits))) {
      // A box's face needs no root. Its edges' order tells which way their product points.
      const bool is_cyclic = N == 2 ? e.to == 1 : f.to == (e.to == 4 ? 1 : 2 * e.to);
      normal_ = negated_if(axis.reversed == is_cyclic, box_axis(e.side, across >> 1U));
    } else {
      aim_across(axis);
    }
  }

  static turn matrix_of(const rotation<S, D>& q) {
    return turn::of(lifter_type::quaternion(q.components()));
  }

 private:
  /// What is read of a core once.
  struct prepared_core {
    const core<S, D>* shape;
    bool is_rounded, is_box, is_short;
    value radius;
    /// That of each vertex in its table.
    double error;
    std::array<number::column<T, N>, 2> ends;
    std::array<number::column<T, N>, N> axes;
    double axis_error;

    prepared_core() { number::store_by_member(); }  // NOLINT(*-member-init)
  };

  void prepare(const core<S, D>& own, prepared_core& out) const {
    out.shape = &own;
    out.is_rounded = own.rounded();
    out.is_box = is_solid_box(own);
    out.is_short =
        has_tables && static_cast<std::size_t>(own.vertex_count) <= vertex_table<N>::capacity;
    if (out.is_rounded) out.radius = lift(own.radius) + lift(own.margin);
    if (!out.is_box) return;
    if (own.frame_count > 0 && own.shift == nullptr) {
      out.ends = {lift(own.held[0]).mid, lift(own.held[1]).mid};
    } else {
      out.ends = {read_local(own, 0).mid, read_local(own, own.vertex_count - 1).mid};
    }
  }

  [[nodiscard]] bool is_box_edge(const edge_id& e) const {
    const auto bits = static_cast<unsigned>(e.from ^ e.to);
    return is_box(e.side) && (bits ^ (bits - 1)) > bits - 1;
  }

  GRAZE_WHOLE void aim_across(const contact_axis<S, D>& axis) { normal_ = normal_of(*this, axis); }

  [[nodiscard]] GRAZE_WHOLE vector read_local(const core<S, D>& own, int i) const {
    if (own.kind == layout::axis) return axis_end(own, i);
    return own.frame_count > 0 ? lift(own.vertex(i)) : lift(own.vertex(0), own.vertex(i));
  }

  /// For a sum that the choice of the unit covers.
  template <class Enclosed>
  static Enclosed within_unit(const Enclosed& x) {
    return {x.mid, 1, x.error};
  }

  [[nodiscard]] GRAZE_NOINLINE turn inner_of(int side) const {
    return matrix_of(shape(side).frames[0].rotation());
  }

  /// The pair's frame is then `a`'s inner one.
  GRAZE_NOINLINE void nest() {
    std::array<turn, 2> whole{};
    for (const int side : {0, 1}) {
      const core<S, D>& own = shape(side);
      turn& out = whole[side == 0 ? 0 : 1];
      out = matrix_of(own.frames[1].rotation());
      if (own.frame_count < 2) continue;
      lead_ = lead_ + negated_if(side == 0, out * lift(own.frames[0].position()));
      out = matrix_of(own.frames[1].rotation().inverse()).undone_after(inner_of(side));
    }
    world_ = whole[0];
    relative = world_.undone_after(whole[1]);
    is_turned_ = true;
    is_aligned = false;
  }

  [[nodiscard]] GRAZE_NOINLINE vector axis_end(const core<S, D>& own, int i) const {
    value length = within_unit(lift(own.held[1].x) + lift(own.held[1].y));
    return within_unit(lifter_type{1}(own.held[0]) * negated_if(i == 0, length));
  }

  [[nodiscard]] GRAZE_WHOLE vector read_arm(int side, int i) const {
    if (i == 0 && shape(side).frame_count == 0 && shape(side).stores_vertices()) return {};
    vector p = is_box(side) ? box_end(side, 0) : local(side, i);
    GRAZE_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
      if (is_box(side) && (i >> k & 1) != 0) p.mid[k] = box_end(side, 1).mid[k];
    }
    return side == 0 || is_aligned ? p : relative * p;
  }

  [[nodiscard]] GRAZE_WHOLE vector read_heading(const edge_id& e) const {
    const core<S, D>& own = shape(e.side);
    vector v = own.kind == layout::axis
                   ? negated_if(e.to == 0, lifter_type::direction(V{}, own.held[0]))
                   : lifter_type::direction(own.vertex(e.from), own.vertex(e.to));

    return e.side == 0 || is_aligned ? v : relative * v;
  }

  void tabulate(int side) {
    if (!is_tabulated(side)) return;
    const core<S, D>& own = shape(side);
    auto& out = tables_[side == 0 ? 0 : 1];
    const auto count = static_cast<std::size_t>(own.vertex_count);
    const auto fill = [&](const auto& vertex) {
      for (std::size_t i = 0; i < count; ++i) out.set(i, vertex(i).mid);
    };
    // Sizes are bounds, so all vertices have one error.
    vector any{{}, 1, lifter_type::input_error};
    if (is_box(side)) {
      out.set_box(box_end(side, 0).mid, box_end(side, 1).mid);
    } else if (own.list != nullptr && own.frame_count > 0 && own.shift == nullptr) {
      fill([by = lift, list = own.list](std::size_t i) { return by(list[i]); });
    } else if (own.frame_count == 0 && own.stores_vertices()) {
      fill([&own, by = lift, origin = own.vertex(0)](std::size_t i) {
        return by(origin, own.vertex(static_cast<int>(i)));
      });
    } else {
      fill([&](std::size_t i) { return any = local(side, static_cast<int>(i)); });
    }
    const bool turns = side == 1 && !is_aligned && (count > 1 || own.frame_count > 0);
    if (count > 3) out.pad(count);
    if (turns && count > 3) {
      out.turn(relative.rows, count);
    } else if (turns) {
      fill([&](std::size_t i) { return relative * vector{out[i]}; });
    }
    sides_[side == 0 ? 0 : 1].error = turns ? (relative * any).error : any.error;
  }

  turn world_;
  vector lead_;
  bool is_turned_ = false;
  vector normal_;
  std::array<prepared_core, 2> sides_;
  std::array<vertex_table<N>, has_tables ? 2 : 0> tables_;
};

/// The first stage, on which the proposers run too.
template <Scalar S, Dimension D>
using prepared_pair = enclosed_pair<number::coarse, S, D>;

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
