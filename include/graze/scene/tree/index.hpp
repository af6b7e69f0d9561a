// Numbered slots, found by place and by key. It knows their covers and nothing of their shapes.
#pragma once

#include <graze/scene/in_order.hpp>
#include <graze/scene/tree/address.hpp>
#include <graze/scene/tree/radix.hpp>
#include <graze/shape/traversal.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::broad {

using slot = std::uint32_t;

/// A link needs a bit of its own.
inline constexpr std::size_t most_slots = std::size_t{1} << 31;

struct no_cover {
  friend no_cover joined(no_cover, no_cover) { return {}; }
  friend bool operator==(no_cover, no_cover) = default;
};

/// A bit for each side of a fork that reaches into the region.
template <class Region, class Cover>
unsigned sides_in(const Region& region, const std::array<Cover, 2>& sides) {
  return (region(sides[0]) ? 1U : 0U) | (region(sides[1]) ? 2U : 0U);
}

/// A region is a predicate on covers, and a test says whether to stop at a slot.
template <std::size_t N>
class index {
  using node = typename radix_tree<cover<N>>::node;

 public:
  /// After this, no edit of a slot below `count` allocates.
  void reserve(std::size_t count) {
    make_room(keys_, count);
    by_place_.reserve(count);
    by_key_.reserve(count);
  }

  [[nodiscard]] std::uint64_t key(slot at) const { return keys_[at]; }
  [[nodiscard]] const cover<N>& cover_of(slot at) const { return by_place_.cover_of(at); }

  void load(slot at) const { prefetch(keys_[at]); }

  [[nodiscard]] std::optional<slot> find(std::uint64_t wanted) const {
    if (by_key_.empty()) return std::nullopt;
    const slot found = by_key_.closest([&](int rank) { return key_bit(wanted, rank); }).leaf();
    return key(found) == wanted ? std::optional{found} : std::nullopt;
  }

  /// The first half of an insertion, for a key that is not in use.
  void name(slot at, std::uint64_t own) {
    if (keys_.size() <= at) keys_.resize(at + std::size_t{1});
    keys_[at] = own;
    by_key_.insert(
        at, {}, [&](int rank) { return key_bit(own, rank); },
        [&](const auto& other) { return key_parting(own, key(other.leaf())); });
  }

  /// The second half.
  void place(slot at, const cover<N>& box) {
    const address<N> own{box, key(at)};
    by_place_.insert(
        at, box, [&](int rank) { return own.bit(rank); },
        [&](const node& other) { return own.parting(address_of(other)); });
  }

  /// The second half for every slot. In sorted order, neighbours also lie close in memory.
  void place_all(std::span<const cover<N>> boxes) {
    std::vector<std::pair<address<N>, slot>> order;
    order.reserve(boxes.size());
    for (slot at = 0; at < boxes.size(); ++at)
      order.emplace_back(address<N>{boxes[at], key(at)}, at);
    std::sort(order.begin(), order.end(),
              [](const auto& a, const auto& b) { return a.first < b.first; });
    for (const auto& next : order) place(next.second, boxes[next.second]);
    arrange();
  }

  void arrange() {
    by_place_.arrange();
    by_key_.arrange();
  }

  void move(slot at, const cover<N>& box) {
    if (std::exchange(after_moved_, at + 1) == at) by_place_.load_ahead_of(at);
    const address<N> next{box, key(at)};
    by_place_.move(
        at, box, [&](int rank) { return next.bit(rank); },
        [&](const node& other) { return next.parting(address_of(other)); });
  }

  void erase(slot at) {
    by_place_.erase(at);
    by_key_.erase(at);
  }

  [[nodiscard]] const radix_tree<cover<N>>& by_place() const { return by_place_; }
  [[nodiscard]] const radix_tree<no_cover>& by_key() const { return by_key_; }

  template <class Test>
  [[nodiscard]] bool any_by_key(const Test& test) const {
    for (slot at = by_key_.first_leaf(); at != no_leaf; at = by_key_.leaf_after(at)) {
      if (test(at)) return true;
    }
    return false;
  }

  /// In no stated order.
  template <class Region, class Test>
  bool any_in(const Region& region, const Test& test) const {
    if (by_place_.empty() || !region(by_place_.cover_at(0))) return false;
    const auto sides = [&](const node& at) { return sides_in(region, by_place_.covers_below(at)); };
    return traverse(by_place_, by_place_.root(), sides,
                    [&](const node& at) -> bool { return test(at.leaf()); });
  }

  /// The same for one who wants them all, which is quicker.
  template <class Region, class Visit>
  void for_each_in(const Region& region, const Visit& visit) const {
    if (by_place_.empty() || !region(by_place_.cover_at(0))) return;
    const auto sides = [&](const node& at) { return sides_in(region, by_place_.covers_below(at)); };
    traverse_together(by_place_, std::array{by_place_.root()}, sides,
                      [&](const node& at) { return visit(at.leaf()), false; });
  }

  /// Visits the slots whose `soonest(cover)` is at most `horizon`, which `visit` may lower. Of two
  /// branches the sooner goes first.
  template <class Soonest, class Visit>
  void near_first(const Soonest& soonest, const double& horizon, const Visit& visit) const {
    if (by_place_.empty() || soonest(by_place_.cover_at(0)) > horizon) return;
    const auto sides = [&](const node& at) {
      const auto& boxes = by_place_.covers_below(at);
      const double first = soonest(boxes[0]);
      const double second = soonest(boxes[1]);
      return ranked_lanes<2>{(first <= horizon ? 1U : 0U) | (second <= horizon ? 2U : 0U),
                             {first, second}};
    };
    traverse(
        by_place_, by_place_.root(), sides, [&](const node& at) { return visit(at.leaf()), false; },
        horizon);
  }

  /// In the order of the keys, from `first` on.
  template <class Region, class Test>
  bool any_by_key_in(const Region& region, const Test& test, std::uint64_t first = 0) const {
    const auto scan = [&](std::uint64_t from) {
      return any_by_key(
          [&](slot at) { return key(at) >= from && region(cover_of(at)) && test(at); });
    };
    return any_in_order(
        keys_.size(), first, [this](slot at) { return key(at); },
        [&](const auto& found) { for_each_in(region, found); }, test, scan);
  }

  [[nodiscard]] std::size_t bytes() const {
    return keys_.capacity() * sizeof(keys_[0]) + by_place_.bytes() + by_key_.bytes();
  }

 private:
  [[nodiscard]] address<N> address_of(const node& at) const {
    return {by_place_.cover_at(at.at), key(at.leaf())};
  }

  std::vector<std::uint64_t> keys_;
  radix_tree<cover<N>> by_place_;
  radix_tree<no_cover> by_key_;
  /// Most frames move their objects in the order of the slots, so the next can be fetched early.
  slot after_moved_ = 0;
};

}  // namespace GRAZE_PER_TARGET::detail::broad

GRAZE_PRECISE_END
