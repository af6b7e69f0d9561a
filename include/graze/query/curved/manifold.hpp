// The points that hold a cylinder or cone steady: where its patch and the other's overlap, the
// corners, and those of four fixed points on a rim that lie within.
#pragma once

#include <graze/query/curved/patch.hpp>
#include <graze/query/curved/witness.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail::curved {

/// A cap stands flat if the sine of its tilt is below 2^this.
inline constexpr int flat_tilt_power = -6;

template <Measuring T>
class corner_finder {
  using V = triple<T>;
  using sheet = patch<T>;

 public:
  struct corner {
    T depth{};
    /// On the shapes without their radii.
    std::array<V, 2> points{};
    std::array<mark, 2> id{no_mark, no_mark};
    bool is_witness = false;
    /// It is known to be as deep as the contact.
    bool is_deepest = false;
  };

  /// Four at most.
  arena_vector<corner> kept;

  /// The contact's depth has that sign.
  GRAZE_NOINLINE corner_finder(const view<T>& seen, const way<T>& out, const witness<T>& deepest,
                               int depth_sign)
      : kept(seen.template list_of<corner>()),
        view_(&seen),
        n_(out.normal),
        witness_(&deepest),
        depth_(depth_sign == 0 ? T{} : out.overlap + seen.reach),
        patches_{sheet{seen, 0, n_, deepest.faces[0]}, sheet{seen, 1, n_, deepest.faces[1]}} {
    kept.reserve(4);
    const auto& [a, b] = patches_;
    if (seen.in_doubt()) return;
    if (a.kind == sheet::line && b.kind != sheet::none) {
      along(0, {a.origin, a.step}, a.finish, {0, 1});
    } else if (a.kind == sheet::disc && b.kind == sheet::line) {
      along(1, {b.origin, b.step}, b.finish, {0, 1});
    } else if (a.kind == sheet::disc && b.kind == sheet::flat) {
      cap_on_polygon();
    } else if (a.kind == sheet::disc && b.kind == sheet::disc) {
      cap_on_cap();
    }
    if (kept.size() > 4) keep_outermost();
    if (!seen.in_doubt() && (kept.size() < 4 || !stands_flat())) include_deepest();
  }

  [[nodiscard]] const sheet& operator[](int side) const {
    return patches_[static_cast<std::size_t>(side)];
  }

 private:
  [[nodiscard]] corner witness_corner() const {
    return {depth_, witness_->points, {no_mark, no_mark}, true, true};
  }

  /// Whether two edges of a straight B go the same way along one line. A rim then cuts both at one
  /// point, which their formulas would be slow to show.
  [[nodiscard]] bool run_together(const mark& first, const mark& second) const {
    if (patches_[1].kind != sheet::flat || first[0] == first[1] || second[0] == second[1])
      return false;
    const approximate_pair& approx = *view_->approx;
    const link e{first[0], first[1]}, f{second[0], second[1]};
    return are_parallel(approx, e, f) && are_parallel(approx, e, {e.from, f.from}) &&
           sign_among(approx, dot_product, e, f) > 0;
  }

  /// For a p on that side's patch, which may be known to lie in the other's plane too.
  GRAZE_NOINLINE void offer(const V& p, int side, const mark& own, const mark& other,
                            bool is_witness = false, bool is_flush = false) {
    const std::array id{side == 0 ? own : other, side == 0 ? other : own};
    const auto is_same = [&](const corner& x) {
      const bool is_vertex = side == 1 && own[0] == own[1] && x.id[1] == own && other == no_mark;
      const bool is_cut = side == 1 && other != no_mark && x.id[0] == other;
      return is_vertex || (is_witness && x.is_witness) || (is_cut && run_together(own, x.id[1]));
    };
    if (std::ranges::any_of(kept, is_same)) return;
    corner next = witness_corner();
    next.id = id;
    T behind{};
    if (!is_witness) {
      next.is_witness = false;
      behind = is_flush ? T{} : (*this)[1 - side].depth_of(p);
      next.points = {side == 0 ? p : p + n_ * behind, side == 1 ? p : p - n_ * behind};
      next.is_deepest = patches_[0].leads_at(id[0]) && patches_[1].leads_at(id[1]);
    }
    if (!next.is_deepest) {
      next.depth = behind + view_->reach;
      if (quick_sign(next.depth) != 1 &&
          view_->sign(next.depth + view_->read({datum::margin}).x) < 0)
        return;
    }
    const auto is_there = [&](const corner& x) {
      return view_->is_null(x.points[1] - next.points[1]);
    };
    if (std::ranges::none_of(kept, is_there)) kept.push_back(next);
  }

  /// The furthest along each of four ways.
  GRAZE_NOINLINE void keep_outermost() {
    // Askew, so that no side of an upright box lies across one.
    const T &one = view_->one, quarter = shifted(one, -2);
    const bool is_wall = view_->sign(abs(n_.y) - (*view_->numbers)(0.8125)) < 0;
    const V second = cross(n_, is_wall ? V{quarter, one, {}} : V{one, {}, quarter});
    const V first = cross(second, n_);
    const arena_vector<corner> all = kept;
    std::array<std::size_t, 4> furthest{};
    kept.clear();
    for (std::size_t k = 0; k < 4; ++k) {
      const V way = negated_if(k > 1, k % 2 == 0 ? first : second);
      for (std::size_t i = 1; i < all.size(); ++i) {
        if (view_->sign(dot(all[i].points[1] - all[furthest[k]].points[1], way)) > 0)
          furthest[k] = i;
      }
      if (std::count(furthest.data(), &furthest[k], furthest[k]) == 0)
        kept.push_back(all[furthest[k]]);
    }
  }

  /// The ends of what the other patch leaves of an edge of this side's. If the edge passes through
  /// the witness, it is counted from there, so that a cut at the witness is a known zero.
  GRAZE_NOINLINE void along(int side, stroke<T> path, const V& finish, const mark& ends) {
    const std::array uncut{path.from, finish};
    const sheet &own = (*this)[side], &other = (*this)[1 - side];
    const mark start{ends[0], ends[0]}, end{ends[1], ends[1]};
    const bool at_witness =
        other.holds_face && (own.kind == sheet::line || own.holds_witness(ends));
    cut<T> rest{{}, view_->one};
    if (at_witness) {
      const V& deepest = witness_->points[static_cast<std::size_t>(side)];
      if (own.holds_witness(end)) {
        rest = {-view_->one, {}};
      } else if (!own.holds_witness(start)) {
        rest.low = dot(path.from - deepest, path.step) / dot(path.step, path.step);
        rest.high = rest.low + view_->one;
      }
      path.from = deepest;
    }
    other.clip(path, at_witness, rest);
    offer_ends(side, path, uncut, rest, start, end, at_witness);
  }

  void offer_ends(int side, const stroke<T>& path, const std::array<V, 2>& uncut,
                  const cut<T>& rest, const mark& start, const mark& end, bool at_witness = false) {
    if (rest.is_empty || view_->sign(rest.high - rest.low) < 0) return;
    // A cut's formula is too long to show that it lies in the other plane.
    const auto is_level = [&](const V& p) {
      return known_sign((*this)[1 - side].depth_of(p)) == 0;
    };
    const bool is_flush = view<T>::is_exact && is_level(uncut[0]) && is_level(uncut[1]);
    const mark forward{start[0], end[1]}, backward{end[1], start[0]};
    const bool has_start = rest.at_low == no_mark, has_end = rest.at_high == no_mark;
    offer(has_start ? uncut[0] : path.at(rest.low), side, has_start ? start : forward, rest.at_low,
          at_witness && is_known_zero(rest.low), is_flush);
    offer(has_end ? uncut[1] : path.at(rest.high), side, has_end ? end : backward, rest.at_high,
          at_witness && is_known_zero(rest.high), is_flush);
  }

  void offer_quarter(int side, const V& arm, std::size_t k) {
    const sheet& own = (*this)[side];
    const face<T>& leading = witness_->faces[static_cast<std::size_t>(side)];
    const bool is_witness = (*this)[1 - side].holds_face && leading.is_point() &&
                            is_known_null(cross(arm, leading.outward)) &&
                            quick_sign(dot(arm, leading.outward)) == 1;
    offer(own.origin + arm, side, {own.end, 2 + static_cast<int>(k)}, no_mark, is_witness);
  }

  GRAZE_NOINLINE void cap_on_polygon() {
    const auto& [a, b] = patches_;
    const std::array<V, 4> arms = a.quarters();
    const V center = b.over(a.origin);
    std::array<bool, 4> outside{};
    for (const polygon::side& side : b.corners.sides) {
      const auto [i, j] = side.edge;
      const V from = view_->vertex(1, i), in = b.inward(side);
      if (is_clear_of(dot(in, center - from), in)) continue;
      along(1, {from, view_->edge(i, j)}, view_->vertex(1, j), {i, j});
      for (std::size_t k = 0; k < 4; ++k)
        outside[k] = outside[k] || view_->sign(dot(in, b.over(a.origin + arms[k]) - from)) < 0;
    }
    for (std::size_t k = 0; k < 4; ++k) {
      if (!outside[k]) offer_quarter(0, arms[k], k);
    }
  }

  /// Whether all of A's cap plainly lies within a side of B's face, which its centre is this far
  /// in.
  [[nodiscard]] bool is_clear_of(const T& height, const V& in) const {
    const T& disc = (*view_)[0].disc;
    return patches_[1].is_face && quick_sign(height) == 1 &&
           quick_sign(height * height - disc * disc * dot(in, in)) == 1;
  }

  /// The quarters of a rim that lies within the other; else the ends of the lens's two diameters.
  GRAZE_NOINLINE void cap_on_cap() {
    for (const int side : {0, 1}) {
      const std::array<V, 4> arms = (*this)[side].quarters();
      const auto held = [&](const V& arm) {
        return (*this)[1 - side].holds((*this)[side].origin + arm);
      };
      if (!std::ranges::all_of(arms, held)) continue;
      for (std::size_t k = 0; k < 4; ++k) offer_quarter(side, arms[k], k);
      return;
    }
    const auto& [a, b] = patches_;
    const V between = a.over(b.origin) - a.origin;
    const V toward =
        view_->is_null(between) ? a.quarters()[0] : direction_of(between) * (*view_)[0].disc;
    const stroke<T> diameter{a.origin - toward, toward + toward};
    cut<T> rest{{}, view_->one};
    b.clip(diameter, false, rest);
    offer_ends(0, diameter, {diameter.from, a.origin + toward}, rest, {a.end, 6}, {a.end, 7});
    if (rest.is_empty) return;

    const V aside = cross(a.outward, diameter.step);
    const stroke<T> chord{diameter.at(shifted(rest.low + rest.high, -1)) - aside, aside + aside};
    rest = {{}, view_->one};
    b.clip(chord, false, rest);
    a.clip(chord, false, rest);
    offer_ends(0, chord, {chord.from, chord.at(view_->one)}, rest, {8, 8}, {9, 9});
  }

  /// Its deepest point then goes round the rim with the least change of tilt.
  [[nodiscard]] bool stands_flat() const {
    const auto& [a, b] = patches_;
    if (a.kind != sheet::disc || b.kind < sheet::disc) return false;
    const T tilt = length_squared(cross(a.outward, b.outward));
    return view_->sign(tilt - shifted(view_->one, 2 * flat_tilt_power)) < 0;
  }

  /// If no corner is as deep as the contact, its witness takes the place of the nearest.
  GRAZE_NOINLINE void include_deepest() {
    const auto is_as_deep = [&](const corner& x) { return view_->sign(x.depth - depth_) >= 0; };
    if (std::ranges::any_of(kept, &corner::is_deepest) || std::ranges::any_of(kept, is_as_deep))
      return;
    if (kept.size() < 4) return kept.push_back(witness_corner());
    const auto gap = [&](const corner& x) {
      return length_squared(x.points[1] - witness_->points[1]);
    };
    corner* nearest = kept.data();
    for (std::size_t i = 1; i < 4; ++i) {
      if (view_->sign(gap(*nearest) - gap(kept[i])) > 0) nearest = &kept[i];
    }
    *nearest = witness_corner();
  }

  const view<T>* view_;
  V n_;
  const witness<T>* witness_;
  T depth_;
  std::array<sheet, 2> patches_;
};

}  // namespace GRAZE_PER_TARGET::detail::curved
