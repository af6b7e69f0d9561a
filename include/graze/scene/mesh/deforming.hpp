// A mesh between two sets of vertices. Its tree keeps its form, with boxes round both states.
#pragma once

#include <graze/query/sweep_between.hpp>
#include <graze/scene/mesh/triangle_mesh.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace GRAZE_PER_TARGET {

namespace detail::kinetic {

template <Scalar S, Dimension D>
class deforming_mesh final : public moving_body<S, D> {
  using base = moving_body<S, D>;
  using mesh = triangle_mesh<S, D>;
  using node = mesh_node<D::size>;

 public:
  deforming_mesh(const mesh& start, const mesh& end)
      : states_{&start, &end}, is_still_(start.vertices().data() == end.vertices().data()) {}

  [[nodiscard]] errc fault() const {
    const bool matches = is_still_ || std::ranges::equal(triangles(), states_[1]->triangles());
    return matches ? errc{} : errc::mismatched_states;
  }

  [[nodiscard]] bool takes_windows() const override { return true; }
  [[nodiscard]] bool is_still() const override { return is_still_; }

  /// Offers the parts of each two triangles that share no vertex number.
  GRAZE_NOINLINE void offer_own_pairs(earliest_meeting<S, D>& first) const {
    for (std::uint32_t i = 0; i < triangles().size(); ++i) {
      const auto offer = [&](std::uint32_t j) { return i < j && offer_pair(first, i, j); };
      if (any_in(grown_outward(box_of(i), first.clearance()), offer)) return;
    }
  }

 private:
  /// Some corners of a triangle, by their bits, in both states.
  struct corners {
    corners(const deforming_mesh& owner, std::uint32_t index, unsigned chosen) {
      source.name.part = index;
      for (std::size_t end = 0; end < 2; ++end) {
        std::size_t count = 0;
        for (std::size_t k = 0; k < 3; ++k) {
          if ((chosen >> k & 1U) != 0) states[end].held[count++] = owner.corner(end, index, k);
        }
        states[end].vertex_count = static_cast<int>(count);
      }
    }

    [[nodiscard]] moving_piece<S, D> piece() const { return {{&states[0], &states[1]}, &source}; }

    std::array<core<S, D>, 2> states;
    piece_source<S, D> source;
  };

  struct links {
    using node = std::uint32_t;
    static constexpr unsigned arity = mesh_lanes;

    const mesh_node<D::size>* nodes;

    static bool is_leaf(node at) { return at >= mesh_node<D::size>::leaf; }
    [[nodiscard]] node child(node at, unsigned lane) const { return nodes[at].children[lane]; }
  };

  [[nodiscard]] auto triangles() const { return states_[0]->triangles(); }
  [[nodiscard]] const std::vector<node>& nodes() const {
    return states_[0]->surface().tree().nodes;
  }

  [[nodiscard]] const vec<S, D>& corner(std::size_t end, std::uint32_t index, std::size_t k) const {
    return states_[end]->vertices()[triangles()[index][k]];
  }

  [[nodiscard]] aabb<S, D> box_of(std::uint32_t index) const {
    const auto [low, high] =
        box_round<S, D>(6, [&](std::size_t i) { return corner(i / 3, index, i % 3); });
    return aabb<S, D>::from_min_max(low, high);
  }

  /// A node comes before its children.
  void fit() const {
    boxes_.resize(nodes().size() * mesh_lanes);
    for (std::size_t slot = boxes_.size(); slot-- > 0;) {
      const std::uint32_t child = nodes()[slot / mesh_lanes].children[slot % mesh_lanes];
      if (child == node::vacant) continue;
      auto& box = boxes_[slot];
      if (child >= node::leaf) box = box_of(child - node::leaf);
      for (std::size_t lane = 0; lane < mesh_lanes && child < node::leaf; ++lane) {
        if (const auto& below = boxes_[child * mesh_lanes + lane]) {
          box = box ? merge(*box, *below) : *below;
        }
      }
    }
  }

  template <class Visit>
  bool any_in(const aabb<S, D>& within, const Visit& visit) const {
    if (boxes_.empty()) fit();
    const auto test = [&](std::uint32_t at) {
      unsigned kept = 0;
      for (unsigned lane = 0; lane < mesh_lanes; ++lane) {
        const auto& box = boxes_[at * mesh_lanes + lane];
        kept |= box && closed_form<false>(*box, within) ? 1U << lane : 0U;
      }
      return kept;
    };
    return traverse(links{nodes().data()}, 0U, test,
                    [&](std::uint32_t at) { return visit(at - node::leaf); });
  }

  [[nodiscard]] bool scan(const typename base::window& within,
                          typename base::visitor visit) const override {
    if (is_still_) {
      return rigid_body<S, D>{obstacle_list<S, D>{*states_[0]}}.any(
          within, [&](const moving_piece<S, D>& piece) { return visit.call(visit.f, piece); });
    }
    const auto offer = [&](std::uint32_t index) {
      return visit.call(visit.f, corners{*this, index, 7}.piece());
    };
    if (within) return any_in(*within, offer);
    for (std::uint32_t i = 0; i < triangles().size(); ++i) {
      if (offer(i)) return true;
    }
    return false;
  }

  /// Each shared vertex is left to one triangle or to the other, in every way.
  bool offer_pair(earliest_meeting<S, D>& first, std::uint32_t i, std::uint32_t j) const {
    const triangle_indices &own = triangles()[i], &other = triangles()[j];
    const auto free_of = [](const triangle_indices& of, const triangle_indices& taken,
                            unsigned chosen) {
      unsigned rest = 7;
      for (std::size_t k = 0; k < 9; ++k) {
        if ((chosen >> k / 3 & 1U) != 0 && taken[k / 3] == of[k % 3]) rest &= ~(1U << k % 3);
      }
      return rest;
    };
    for (unsigned chosen = 7; chosen > 0; --chosen) {
      const unsigned rest = free_of(other, own, chosen);
      if (rest != 0 && free_of(own, other, rest) == chosen &&
          first.offer(corners{*this, i, chosen}.piece(), corners{*this, j, rest}.piece())) {
        return true;
      }
    }
    return false;
  }

  std::array<const mesh*, 2> states_;
  bool is_still_;
  /// For each lane of each node, from the first search on.
  mutable std::vector<std::optional<aabb<S, D>>> boxes_;
};

template <Scalar S, Dimension D>
struct body_for<triangle_mesh<S, D>> : std::type_identity<deforming_mesh<S, D>> {};

template <Scalar S, Dimension D>
result<std::optional<between_hit<S, D>>> meet_itself(const triangle_mesh<S, D>& mesh,
                                                     const triangle_mesh<S, D>& end,
                                                     const question<S>& asked) {
  const deforming_mesh<S, D> body{mesh, end};
  for (const errc fault : {clearance_fault(asked.clearance), body.fault()}) {
    if (fault != errc{}) return fault;
  }
  earliest_meeting<S, D> first{asked};
  body.offer_own_pairs(first);
  return first.answer();
}

}  // namespace detail::kinetic

/// The first touch of a deforming mesh with itself: of two vertices, edges or triangles that belong
/// to different triangles and share no vertex number. `part_a` is less than `part_b`.
template <ExactScalar S, Dimension D>
result<std::optional<between_hit<S, D>>> try_self_sweep_between(
    const triangle_mesh<S, D>& mesh, const triangle_mesh<S, D>& end,
    const std::type_identity_t<S>& clearance = {}) {
  return detail::kinetic::meet_itself(mesh, end, {clearance});
}

template <ExactScalar S, Dimension D>
std::optional<between_hit<S, D>> self_sweep_between(const triangle_mesh<S, D>& mesh,
                                                    const triangle_mesh<S, D>& end,
                                                    const std::type_identity_t<S>& clearance = {}) {
  return try_self_sweep_between(mesh, end, clearance).value();
}

/// Whether `self_sweep_between` finds a hit, without measuring it.
template <ExactScalar S, Dimension D>
bool self_sweep_between_touches(const triangle_mesh<S, D>& mesh, const triangle_mesh<S, D>& end,
                                const std::type_identity_t<S>& clearance = {}) {
  return detail::kinetic::meet_itself(mesh, end, {clearance, false, true})->has_value();
}

}  // namespace GRAZE_PER_TARGET
