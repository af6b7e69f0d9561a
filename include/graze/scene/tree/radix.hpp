// A binary tree over strings of bits, which forks only where they differ. Its form depends on the
// strings alone, and the ranks of the forks fall along every path, which bounds its depth.
#pragma once

#include <graze/scene/prefetch.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <type_traits>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail::broad {

/// Keeps growth geometric, which `reserve` alone does not.
template <class T>
void make_room(std::vector<T>& list, std::size_t size) {
  if (size > list.capacity()) list.reserve(std::max(size, 2 * list.capacity()));
}

/// Twice a fork's number, or twice a leaf's plus one. Zero is nothing.
using link = std::uint32_t;

constexpr bool leads_to_leaf(link to) { return to % 2 != 0; }

inline constexpr std::uint32_t no_leaf = ~std::uint32_t{0};

/// Twice a fork's number plus a side. The root hangs at 0.
using hook = std::uint32_t;

/// Each branch has a `Cover`, which is `joined` from those of its leaves.
///
/// The covers lie apart from the links. An edit follows a long chain of links, each of which must
/// arrive before the next can be asked for; alone they are small enough to stay in the caches, and
/// the covers that the edit needs can then all be fetched at once.
template <class Cover>
class radix_tree {
 public:
  /// A link, and where it hangs.
  struct node {
    hook at;
    link to;

    [[nodiscard]] std::uint32_t leaf() const { return to / 2; }
  };
  static constexpr unsigned arity = 2;

  /// After this, nothing allocates for leaves with lower numbers than `count`.
  void reserve(std::size_t count) {
    make_room(forks_, count);
    make_room(covers_, count);
    make_room(hooks_, count);
  }

  [[nodiscard]] bool empty() const { return forks_.empty() || link_at(0) == 0; }
  [[nodiscard]] node node_at(hook at) const { return {at, link_at(at)}; }
  [[nodiscard]] node root() const { return node_at(0); }
  [[nodiscard]] const Cover& cover_at(hook at) const { return covers_[at / 2].sides[at % 2]; }
  [[nodiscard]] const Cover& cover_of(std::uint32_t leaf) const { return cover_at(hooks_[leaf]); }
  [[nodiscard]] const std::array<Cover, 2>& covers_below(const node& from) const {
    return covers_[from.to / 2].sides;
  }

  static bool is_leaf(const node& from) { return leads_to_leaf(from.to); }
  [[nodiscard]] node child(const node& from, unsigned side) const {
    return node_at(from.to + side);
  }

  /// Starts to load the row that it leads to, or else the fork.
  void load(const node& from) const {
    const std::size_t length = fork_at(from.at).rows[from.at % 2];
    if (length != 0) return load_forks(from.to, length);
    load_forks(is_leaf(from) ? from.at : from.to);
  }

  /// Starts to load forks, from that of a hook on.
  void load_forks(hook first, std::size_t count = 1) const {
    prefetch(forks_[first / 2], count * sizeof(fork));
    prefetch(covers_[first / 2], count * sizeof(cover_pair));
  }

  /// Starts to load what moves of the next few leaves will read. It goes a level further up for
  /// each that is sooner, so every link that it follows was asked for `lead` moves ago.
  void load_ahead_of(std::uint32_t leaf) const {
    constexpr std::size_t lead = 3;
    if (hooks_.size() - leaf <= lead * nearby_levels) return;
    for (std::uint32_t level = 0; level < nearby_levels; ++level) {
      hook at = hooks_[leaf + lead * (nearby_levels - level)];
      // The hook of a leaf that has gone may lead anywhere.
      if (at / 2 >= forks_.size()) continue;
      for (std::uint32_t i = 0; i < level; ++i) at = fork_at(at).above;
      load_forks(at);
    }
  }

  /// A leaf whose string agrees longest with `bit(rank)`, below a hook whose path agrees with it.
  /// It is never the leaf that hangs at `avoided`, so there must be another.
  template <class Bit>
  [[nodiscard]] node closest(const Bit& bit, hook at = 0, hook avoided = 1) const {
    while (!leads_to_leaf(link_at(at))) {
      const link next = link_at(at);
      at = next + bit(fork_at(next).rank);
      if (at == avoided) at ^= 1U;
    }
    if constexpr (!std::is_empty_v<Cover>) load_covers_above(at);
    return node_at(at);
  }

  /// `parting(other)` is the highest rank at which the new leaf's string differs from another's.
  template <class Bit, class Parting>
  void insert(std::uint32_t leaf, const Cover& cover, const Bit& bit, const Parting& parting) {
    if (forks_.empty()) add_fork();
    if (hooks_.size() <= leaf) hooks_.resize(leaf + std::size_t{1});
    if (empty()) return hang(0, 2 * leaf + 1, cover);
    const node other = closest(bit);
    attach(leaf, cover, bit, other.at, parting(other));
  }

  /// For a leaf whose string may have changed; `parting` is of the new string, and still knows the
  /// old one. Its new place is sought from its old one, unless that is far.
  template <class Bit, class Parting>
  void move(std::uint32_t leaf, const Cover& cover, const Bit& bit, const Parting& parting) {
    const hook own = hooks_[leaf];
    const hook far_above = load_covers_above(own);
    const int changed = parting(node_at(own));
    hook from = own;
    while (from != far_above && fork_at(from).rank <= changed) from = fork_at(from).above;
    if (from == own) {
      covers_[own / 2].sides[own % 2] = cover;
      return refit(own);
    }
    const node other = closest(bit, from == far_above ? 0 : from, own);
    const int apart = parting(other);
    const hook beside = other.at == (own ^ 1U) ? fork_at(own).above : other.at;
    erase(leaf);
    attach(leaf, cover, bit, beside, apart);
  }

  void erase(std::uint32_t leaf) {
    const hook own = hooks_[leaf];
    if (own == 0) {
      forks_[0].below[0] = 0;
      return;
    }
    const hook at = fork_at(own).above;
    hang(at, link_at(own ^ 1U), cover_at(own ^ 1U));
    forks_[own / 2].above = forks_[0].above;
    forks_[0].above = own & ~1U;
    refit(at);
  }

  /// Leaves in the order of their strings; `no_leaf` follows the last.
  [[nodiscard]] std::uint32_t first_leaf() const { return empty() ? no_leaf : leftmost(0); }
  [[nodiscard]] std::uint32_t leaf_after(std::uint32_t leaf) const {
    hook at = hooks_[leaf];
    while (at % 2 != 0) at = fork_at(at).above;
    return at == 0 ? no_leaf : leftmost(at + 1);
  }

  /// Stores the forks in rows, each a few levels of one subtree and the upper rows first. A search
  /// then waits for memory once in a row, and not at each fork.
  void arrange() {
    if (empty() || is_leaf(root())) return;
    std::vector<fork> moved;
    std::vector<cover_pair> covers;
    moved.reserve(forks_.capacity());
    covers.reserve(covers_.capacity());
    std::vector<hook> heads{0};
    heads.reserve(forks_.size());

    mark_rows(link_at(0));
    moved.emplace_back(forks_[0]).above = 0;
    covers.push_back(covers_[0]);
    const auto adopt = [&](hook at) {
      const link old =
          std::exchange(moved[at / 2].below[at % 2], static_cast<link>(2 * moved.size()));
      moved.emplace_back(fork_at(old)).above = at;
      covers.push_back(covers_[old / 2]);
    };
    for (std::size_t i = 0; i < heads.size(); ++i) {
      auto at = static_cast<hook>(2 * moved.size());
      for (adopt(heads[i]); at / 2 < moved.size(); ++at) {
        if (const link to = moved[at / 2].below[at % 2]; leads_to_leaf(to)) {
          hooks_[to / 2] = at;
        } else if (moved[at / 2].rows[at % 2] != 0) {
          heads.push_back(at);
        } else {
          adopt(at);
        }
      }
    }
    forks_ = std::move(moved);
    covers_ = std::move(covers);
  }

  [[nodiscard]] std::size_t bytes() const {
    return forks_.capacity() * sizeof(fork) + covers_.capacity() * sizeof(cover_pair) +
           hooks_.capacity() * sizeof(hook);
  }

 private:
  static constexpr int longest_row = 24;
  /// A move seldom changes a cover that is further up than this.
  static constexpr std::uint32_t nearby_levels = 5;

  struct fork {
    std::array<link, 2> below{};
    /// In fork 0 and in unused forks, the next unused one.
    hook above = 0;
    std::int16_t rank = 0;
    /// If a link leads to the head of a row, how many forks that has. Only speed depends on it.
    std::array<std::uint8_t, 2> rows{};
  };

  /// So that a pair spans as few cache lines as it can.
  static constexpr std::size_t alignment = std::gcd(2 * sizeof(Cover), cache_line);

  struct alignas(alignment) cover_pair {
    std::array<Cover, 2> sides{};
  };

  [[nodiscard]] const fork& fork_at(hook at) const { return forks_[at / 2]; }
  [[nodiscard]] link link_at(hook at) const { return fork_at(at).below[at % 2]; }

  /// Returns the hook at which it stopped.
  hook load_covers_above(hook at) const {
    for (std::uint32_t level = 0; level < nearby_levels; ++level) {
      prefetch(covers_[at / 2]);
      at = at == 0 ? 0 : fork_at(at).above;
    }
    return at;
  }

  [[nodiscard]] std::uint32_t leftmost(hook at) const {
    while (!leads_to_leaf(link_at(at))) at = link_at(at);
    return link_at(at) / 2;
  }

  /// A fork joins its children's rows if the whole is short enough, or else starts a new one.
  /// Returns the length of its row.
  // NOLINTNEXTLINE(misc-no-recursion): the depth is bounded.
  std::uint8_t mark_rows(link at) {
    if (leads_to_leaf(at)) return 0;
    auto& own = forks_[at / 2];
    own.rows = {mark_rows(own.below[0]), mark_rows(own.below[1])};
    const int length = 1 + own.rows[0] + own.rows[1];
    if (length > longest_row) return 1;
    own.rows = {};
    return static_cast<std::uint8_t>(length);
  }

  link add_fork() {
    forks_.emplace_back();
    covers_.emplace_back();
    return static_cast<link>(2 * (forks_.size() - 1));
  }

  link take_fork() {
    const link unused = forks_[0].above;
    if (unused == 0) return add_fork();
    forks_[0].above = fork_at(unused).above;
    return unused;
  }

  /// The closest leaf hangs at `at`, and their strings part at `rank`.
  template <class Bit>
  void attach(std::uint32_t leaf, const Cover& cover, const Bit& bit, hook at, int rank) {
    while (at != 0 && fork_at(at).rank < rank) at = fork_at(at).above;
    const link added = take_fork();
    const std::uint32_t side = bit(rank);
    forks_[added / 2].rank = static_cast<std::int16_t>(rank);
    hang(added + 1 - side, link_at(at), cover_at(at));
    hang(added + side, 2 * leaf + 1, cover);
    hang(at, added, joined(cover, cover_at(at)));
    refit(at);
  }

  void hang(hook at, link to, const Cover& cover) {
    forks_[at / 2].below[at % 2] = to;
    forks_[at / 2].rows[at % 2] = 0;
    covers_[at / 2].sides[at % 2] = cover;
    (leads_to_leaf(to) ? hooks_[to / 2] : forks_[to / 2].above) = at;
  }

  void refit(hook at) {
    while (at != 0) {
      const Cover both = joined(cover_at(at), cover_at(at ^ 1U));
      at = fork_at(at).above;
      if (both == cover_at(at)) return;
      covers_[at / 2].sides[at % 2] = both;
    }
  }

  std::vector<fork> forks_;
  std::vector<cover_pair> covers_;
  std::vector<hook> hooks_;
};

}  // namespace GRAZE_PER_TARGET::detail::broad
