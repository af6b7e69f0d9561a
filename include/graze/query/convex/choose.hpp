// Which corners of the overlap a manifold keeps.
#pragma once

#include <graze/query/convex/clip.hpp>
#include <graze/query/convex/erased_visitor.hpp>
#include <graze/query/convex/short_list.hpp>
#include <graze/query/convex/side_by_side.hpp>
#include <graze/query/convex/support_set.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

template <std::size_t N>
struct manifold_corner {
  clipped_corner found{};
  /// If it is empty, the corner stands for the contact's own witnesses.
  feature_id id{};
  /// It is as deep as the contact.
  bool is_deepest = false;
  /// In the filter, if there is one.
  enclosed_corner<number::coarse, N> held{};

  /// The contact's own witnesses.
  constexpr manifold_corner() : is_deepest(true) {}

  template <std::invocable Enclose>
  constexpr explicit manifold_corner(const Enclose& enclose) : held(enclose()) {}
};

template <Scalar S, Dimension D>
class corner_chooser {
  static constexpr std::size_t most = 2 * (D::size - 1);
  using candidate = manifold_corner<D::size>;

 public:
  constexpr corner_chooser(certifier<S, D>& signs, contact_sides& sides)
      : signs_(&signs), sides_(&sides) {}

  GRAZE_WHOLE constexpr void run() {
    clip();
    if (crowd_.get() != nullptr) keep_outermost();
    std::size_t deepest = 0;
    for (std::size_t k = 0; k < size(); ++k) deepest += kept_[k].is_deepest ? 1U : 0U;
    if (deepest == 0) insert_deepest();
    // A lone vertex on a line is just the contact, and has no features of its own.
    for (std::size_t k = 0; deepest == 1 && on_lines_ == 1 && k < size(); ++k) {
      if (kept_[k].is_deepest && is_on_line(kept_[k].found.at)) kept_[k].id = {};
    }
    for (std::size_t i = 0; i < size(); ++i) {
      std::size_t j = i;
      for (; j > 0 && kept_[i].id < kept_[order_[j - 1]].id; --j) order_[j] = order_[j - 1];
      order_[j] = i;
    }
  }

  /// Chooses nothing, and shows every corner at which the shapes touch.
  GRAZE_WHOLE void show_all(const erased_visitor<candidate>& visit) {
    shown_ = &visit;
    clip();
  }

  [[nodiscard]] constexpr std::size_t size() const { return kept_.size(); }

  /// In the order of their ids.
  constexpr const candidate& operator[](std::size_t k) const { return kept_[order_[k]]; }

 private:
  static constexpr bool is_on_line(const corner& c) {
    return c.kind != corner::form::on_facet && c.kind != corner::form::crossing;
  }

  [[nodiscard]] constexpr const contact_side& side_of(int side) const {
    return (*sides_)[side == 0 ? 0 : 1];
  }

  constexpr void clip() {
    if (signs_->shape(0).vertex_count + signs_->shape(0).direction_count == 1 ||
        signs_->shape(1).vertex_count + signs_->shape(1).direction_count == 1)
      return;
    GRAZE_UNROLL
    for (std::size_t k = 0; k < 2; ++k) {
      const int side = static_cast<int>(k);
      contact_side& own = (*sides_)[k];
      if (own.facing.kind == patch::form::none)
        own.facing = facing_of(*signs_, side, own.support.is_vertex());
      if (own.facing.kind == patch::form::none) return;
      view_.patches[k] = &own.facing;
      view_.has_breadth[k] = has_breadth(side);
    }
    signs_->in_filter([&](const auto& g) {
      auto least = -(g.reach() + g.margin());
      least_ = {lower_bound(least), upper_bound(least)};
      return most_ = lower_bound(-dot(g.normal(), g.gap(signs_->axis().base).a)), true;
    });
    if (side_of(1).facing.kind == patch::form::whole) return take_all(0);
    if (side_of(0).facing.kind == patch::form::whole) return take_all(1);
    if constexpr (D::size == 3) {
      if (view_.patches[0]->is_segment() && view_.patches[1]->is_segment() && lie_side_by_side())
        return;
    }
    run_clipper();
  }

  GRAZE_NOINLINE constexpr void run_clipper(bool crossings_only = false) {
    for_each_corner(*signs_, view_, [&](const clipped_corner& c) {
      if (crossings_only && c.at.kind != corner::form::crossing) return;
      if (!are_askew_) return offer(c);
      if (clipped_corner moved = c; place_beside(moved.at)) offer(moved);
    });
  }

  [[nodiscard]] constexpr bool has_breadth(int side) const {
    const patch& own = side_of(side).facing;
    if (D::size == 3 && own.is_segment()) return false;
    return signs_->shape(side).solid || tilt_of(*signs_, side, own.plane) != 0;
  }

  /// Against a whole plane.
  GRAZE_NOINLINE constexpr void take_all(int side) {
    const patch& own = side_of(side).facing;
    if (own.kind == patch::form::whole) return;
    const patch_cursor first = first_corner(*signs_, side, own);
    patch_cursor at = first;
    for (int left = own.count; left > 0; --left) {
      offer({{corner::form::on_facet, {side, at.vertex, at.vertex}, side_of(1 - side).facing.plane},
             false,
             {side, at.slot}});
      at = neighbour_of(*signs_, side, own, at, 1);
      if (at.vertex == first.vertex) break;
    }
  }

  /// Two rods that lie side by side are clipped along the first, as in 2D.
  GRAZE_NOINLINE constexpr bool lie_side_by_side() {
    const edge_id e{0, view_.patches[0]->corners[0], view_.patches[0]->corners[1]};
    const edge_id f{1, view_.patches[1]->corners[0], view_.patches[1]->corners[1]};
    view_.is_side_by_side = signs_->sign([=](const auto& g) {
      return side_by_side(g.heading(e), g.heading(f), g.normal(), g.size);
    }) > 0;
    if (!view_.is_side_by_side) return false;
    are_askew_ = signs_->sign([=](const auto& g) {
      return dot(cross(g.heading(e), g.heading(f)), g.normal());
    }) != 0;
    run_clipper();
    view_.is_side_by_side = false;
    if (std::exchange(are_askew_, false)) run_clipper(true);
    return true;
  }

  /// An end that is not seen on the other rod counts within half of that one's radius.
  GRAZE_NOINLINE constexpr bool place_beside([[maybe_unused]] corner& c) const {
    if constexpr (D::size == 3) {
      const auto room = [c](const auto& g) {
        const auto offset = offset_squared_at(g, c);
        return square(g.radius(1 - c.own.side)) * offset.d - scaled<2>(offset.a);
      };
      if (signs_->sign(room) < 0) return false;
      if (signs_->shape(1 - c.own.side).rounded()) c.kind = corner::form::beside;
    }
    return true;
  }

  /// For a vertex of the side's facing patch.
  [[nodiscard]] constexpr bool is_support(int side, int i) const {
    return i < 0 || side_of(side).is_level || is_support_vertex(*signs_, side_of(side), side, i);
  }

  [[nodiscard]] GRAZE_WHOLE constexpr bool is_deepest(const corner& c) const {
    const int far_side = 1 - c.own.side;
    if (!is_support(c.own.side, c.own.from)) return false;
    const bool is_level = is_support(far_side, c.other.vertex) &&
                          is_support(far_side, c.other.first) &&
                          (D::size == 2 || is_support(far_side, c.other.second));
    if (c.kind == corner::form::crossing) return is_level && is_support(c.own.side, c.own.to);
    return (is_level && c.kind != corner::form::beside) || matches_depth(c);
  }

  [[nodiscard]] GRAZE_NOINLINE constexpr bool matches_depth(const corner& c) const {
    return signs_->sign([c, base = signs_->axis().base](const auto& g) {
      const auto s = overlap_at(g, c);
      const auto inset = inset_at(g, c);
      const auto gap = g.gap(base);
      return number::surd{(s.a * g.size * gap.d + dot(g.normal(), gap.a) * s.d) * inset.d,
                          -(inset.a * s.d * gap.d), g.size, number::one{}};
    }) >= 0;
  }

  /// Whether the shapes touch there, or are within the margin.
  [[nodiscard]] GRAZE_NOINLINE constexpr bool touches(const corner& c) const {
    return signs_->sign([&c](const auto& g) {
      const auto depth = depth_at(g, c, g.margin());
      return number::surd{depth.a, depth.b, depth.c, number::one{}};
    }) >= 0;
  }

  /// In the filter, if there is one.
  [[nodiscard]] constexpr enclosed_corner<number::coarse, D::size> enclosure_of(
      const corner& c) const {
    if constexpr (Enclosable<S>) {
      if (signs_->filter != nullptr) {
        // A facet that lies across the normal needs no plane of its own.
        if (c.kind == corner::form::on_facet && side_of(1 - c.own.side).is_level)
          return enclose_on_support(*signs_->filter, c.own.side, c.ids());
        return enclose(*signs_->filter, c);
      }
    }
    return {};
  }

  /// It works in place and copies last, since g++ stalls on copies of what was just written.
  GRAZE_WHOLE constexpr void offer(const clipped_corner& found) {
    const corner& c = found.at;
    const std::size_t count = size();
    kept_.emplace([&] { return enclosure_of(c); });
    candidate& next = kept_[count];
    kept_.shorten_to(count);
    // What the filter is sure of.
    bool is_shallower = false, is_near = false;
    if (signs_->in_filter([&](const auto&) {
          is_shallower = upper_bound(next.held.overlap) < most_;
          is_near = lower_bound(next.held.overlap) > least_[1];
          return upper_bound(next.held.overlap) < least_[0];
        }))
      return;
    next.is_deepest = !is_shallower && is_deepest(c);
    if (!next.is_deepest && (!is_near || c.kind == corner::form::beside) && !touches(c)) return;
    next.id = id_of(c, is_on_line(c) && !side_of(1 - c.own.side).facing.is_segment());
    on_lines_ += is_on_line(c) ? 1 : 0;
    next.found = found;
    if (count == most || shown_ != nullptr) return add_to_crowd(next);
    kept_.shorten_to(count + 1);
  }

  /// Of more than four corners: the outermost in four directions, each a quarter turn from the
  /// last, on the two axes that the normal is least along; and the first that is as deep as the
  /// contact.
  struct crowd {
    struct entry {
      candidate own;
      /// Its point of `a`'s core in the world's axes, in the filter.
      number::enclosed_column<number::coarse, D::size> place;
    };

    // NOLINTNEXTLINE(*-use-equals-default): the list must not be cleared.
    constexpr crowd() {}

    std::size_t major = 0;
    short_list<entry, 4> outermost;
    std::optional<candidate> deepest;
  };

  GRAZE_NOINLINE constexpr void add_to_crowd(const candidate& next) {
    if (shown_ != nullptr) return (*shown_)(next);
    if constexpr (D::size == 3) {
      if (crowd_.get() == nullptr) {
        crowd_.emplace();
        std::size_t& major = crowd_.get()->major;
        for (std::size_t k = 1; k < D::size; ++k) {
          const auto lead = [k, major](const auto& g) {
            const auto n = g.to_world(g.normal());
            return abs(n[k]) - abs(n[major]);
          };
          if (signs_->sign(lead) > 0) major = k;
        }
        for (std::size_t k = 0; k < size(); ++k) rank(*crowd_.get(), kept_[k]);
      }
      rank(*crowd_.get(), next);
    }
  }

  /// True if both lie on vertices or edges of `a` that all have one coordinate k, as along the rim
  /// of a platform. That shows a tie in far shorter numbers than their places would.
  [[nodiscard]] GRAZE_NOINLINE constexpr bool share_coordinate(const corner& p, const corner& q,
                                                               std::size_t k) const {
    if (p.own.side != 0 || q.own.side != 0) return false;
    return std::ranges::all_of(std::array{p.own.to, q.own.from, q.own.to}, [&](int i) {
      return i == p.own.from || signs_->sign([e = edge_id{0, p.own.from, i}, k](const auto& g) {
        return g.to_world(g.step(e))[k];
      }) == 0;
    });
  }

  /// The sign of p's coordinate k less q's, past the filter.
  [[nodiscard]] GRAZE_NOINLINE constexpr int compare_places(const corner& p, const corner& q,
                                                            std::size_t k) const {
    // Where edges are nearly parallel, the doubt is seldom a tie, and short numbers seldom fit.
    int found = 0;
    if (p.kind == corner::form::crossing || q.kind == corner::form::crossing) {
      signs_->in_refined([&](const auto& g) {
        return found = sure_sign(g.to_world(enclose(g, p).places[0] - enclose(g, q).places[0])[k]),
               true;
      });
    }
    return found != 0 ? found : signs_->sign_past_filter([&](const auto& g) {
      const auto s = place_of(g, p, 0);
      const auto t = place_of(g, q, 0);
      return g.to_world(s.a)[k] * t.d - g.to_world(t.a)[k] * s.d;
    });
  }

  /// The sign of p's depth less q's.
  [[nodiscard]] GRAZE_NOINLINE constexpr int compare_depths(const corner& p,
                                                            const corner& q) const {
    return signs_->sign([&](const auto& g) {
      const auto s = overlap_at(g, p);
      const auto t = overlap_at(g, q);
      return s.a * t.d - t.a * s.d;
    });
  }

  /// A tie goes by the next direction. On a face that runs along the third axis it then goes up and
  /// down that by turns, and at one point of `a` to the deeper.
  GRAZE_WHOLE constexpr void rank(crowd& all, const candidate& own) {
    typename crowd::entry next{own, {}};
    signs_->in_filter(
        [&](const auto& g) { return next.place = g.to_world(own.held.places[0]), true; });
    if (own.is_deepest && (!all.deepest || own.found.rank < all.deepest->found.rank))
      all.deepest = own;
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
      if (!all.outermost.is_full()) {
        all.outermost.push(next);
        continue;
      }
      auto& held = all.outermost[quarter];
      int order = 0;
      for (std::size_t turn = quarter; order == 0 && turn < quarter + 3; ++turn) {
        const bool is_third = turn == quarter + 2;
        const std::size_t k = is_third ? all.major : (all.major + 1 + turn % 2) % D::size;
        order = std::is_constant_evaluated() ? 0 : sure_sign(next.place[k] - held.place[k]);
        if (order == 0 && !share_coordinate(own.found.at, held.own.found.at, k))
          order = compare_places(own.found.at, held.own.found.at, k);
        if (is_third ? quarter % 2 == 1 : turn % 4 >= 2) order = -order;
      }
      if (order == 0) order = compare_depths(own.found.at, held.own.found.at);
      if (order > 0) held = next;
    }
  }

  GRAZE_NOINLINE constexpr void keep_outermost() {
    kept_.shorten_to(0);
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
      const candidate& next = crowd_.get()->outermost[quarter].own;
      bool is_new = true;
      for (std::size_t k = 0; k < size(); ++k) is_new = is_new && kept_[k].id != next.id;
      if (is_new && size() < most) kept_.push(next);
    }
  }

  /// In place of the shallowest point, if there is no room.
  GRAZE_NOINLINE constexpr void insert_deepest() {
    const crowd* const all = crowd_.get();
    const candidate next = all != nullptr && all->deepest ? *all->deepest : candidate{};
    if (size() < most) return kept_.push(next);
    std::size_t slot = 0;
    for (std::size_t k = 1; k < size(); ++k) {
      const int order = compare_depths(kept_[slot].found.at, kept_[k].found.at);
      if (order > 0 ||
          (order == 0 && all == nullptr && kept_[k].found.rank < kept_[slot].found.rank))
        slot = k;
    }
    kept_[slot] = next;
  }

  certifier<S, D>* signs_;
  contact_sides* sides_;
  const erased_visitor<candidate>* shown_ = nullptr;
  clip_view view_{};
  /// In the filter: bounds on the least overlap of the cores that counts, and one below the
  /// deepest.
  std::array<double, 2> least_{};
  double most_ = 0;
  bool are_askew_ = false;
  int on_lines_ = 0;
  std::array<std::size_t, most> order_{};
  /// The last place holds the corner that is on offer.
  short_list<candidate, most + 1> kept_;
  deferred<crowd> crowd_;
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
