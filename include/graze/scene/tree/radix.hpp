// A binary tree over strings of bits, which forks only where they differ. Its form depends on the
// strings alone, and the ranks of the forks fall along every path, which bounds its depth.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace graze::detail::broad {

/// Keeps growth geometric, which `reserve` alone does not.
template <class T>
void make_room(std::vector<T>& list, std::size_t size) {
  if (size > list.capacity()) list.reserve(std::max(size, 2 * list.capacity()));
}

/// Twice a fork's number, or twice a leaf's plus one. Zero is nothing.
using link = std::uint32_t;

constexpr bool is_leaf(link to) { return to % 2 != 0; }

/// Each branch has a `Cover`, which is `joined` from those of its leaves.
template <class Cover>
class radix_tree {
 public:
  /// Twice a fork's number plus a side. The root hangs at 0.
  using hook = std::uint32_t;

  struct fork {
    std::array<Cover, 2> covers{};
    std::array<link, 2> below{};
    /// In fork 0 and in unused forks, the next unused one.
    hook above = 0;
    int rank = 0;
  };

  /// After this, nothing allocates for leaves with lower numbers than `count`.
  void reserve(std::size_t count) {
    make_room(forks_, count);
    make_room(hooks_, count);
  }

  [[nodiscard]] link root() const { return forks_.empty() ? 0 : forks_[0].below[0]; }
  [[nodiscard]] const fork& fork_at(std::uint32_t at) const { return forks_[at / 2]; }
  [[nodiscard]] const Cover& cover_at(hook at) const { return fork_at(at).covers[at % 2]; }
  [[nodiscard]] link link_at(hook at) const { return fork_at(at).below[at % 2]; }
  [[nodiscard]] const Cover& cover_of(std::uint32_t leaf) const { return cover_at(hooks_[leaf]); }

  /// A leaf whose string agrees longest with `bit(rank)`. The tree must not be empty.
  template <class Bit>
  [[nodiscard]] std::uint32_t closest(const Bit& bit) const {
    link at = root();
    while (!is_leaf(at)) at = fork_at(at).below[bit(fork_at(at).rank)];
    return at / 2;
  }

  /// `parting(other)` is the highest rank at which the new leaf's string differs from another's.
  template <class Bit, class Parting>
  void insert(std::uint32_t leaf, const Cover& cover, const Bit& bit, const Parting& parting) {
    if (forks_.empty()) forks_.emplace_back();
    if (hooks_.size() <= leaf) hooks_.resize(leaf + std::size_t{1});
    if (root() == 0) return hang(0, 2 * leaf + 1, cover);

    const std::uint32_t other = closest(bit);
    const int rank = parting(other);
    hook at = hooks_[other];
    while (at != 0 && fork_at(at).rank < rank) at = fork_at(at).above;

    const link added = take_fork();
    forks_[added / 2].rank = rank;
    hang(added + 1 - bit(rank), link_at(at), cover_at(at));
    hang(added + bit(rank), 2 * leaf + 1, cover);
    hang(at, added, joined(cover, cover_at(at)));
    refit(at);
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

  void set_cover(std::uint32_t leaf, const Cover& cover) {
    hang(hooks_[leaf], 2 * leaf + 1, cover);
    refit(hooks_[leaf]);
  }

  /// Whether `test(leaf)` holds for one, in the order of the strings.
  template <class Test>
  [[nodiscard]] bool any_in_order(const Test& test) const {
    if (root() == 0) return false;
    for (hook at = 0;; ++at) {
      while (!is_leaf(link_at(at))) at = link_at(at);
      if (test(link_at(at) / 2)) return true;
      while (at % 2 != 0) at = fork_at(at).above;
      if (at == 0) return false;
    }
  }

  [[nodiscard]] std::size_t bytes() const {
    return forks_.capacity() * sizeof(fork) + hooks_.capacity() * sizeof(hook);
  }

 private:
  link take_fork() {
    const link unused = forks_[0].above;
    if (unused != 0) {
      forks_[0].above = fork_at(unused).above;
      return unused;
    }
    forks_.emplace_back();
    return static_cast<link>(2 * (forks_.size() - 1));
  }

  void hang(hook at, link to, const Cover& cover) {
    forks_[at / 2].below[at % 2] = to;
    forks_[at / 2].covers[at % 2] = cover;
    (is_leaf(to) ? hooks_[to / 2] : forks_[to / 2].above) = at;
  }

  void refit(hook at) {
    while (at != 0) {
      const fork& changed = fork_at(at);
      const Cover both = joined(changed.covers[0], changed.covers[1]);
      at = changed.above;
      if (both == cover_at(at)) return;
      forks_[at / 2].covers[at % 2] = both;
    }
  }

  std::vector<fork> forks_;
  std::vector<hook> hooks_;
};

}  // namespace graze::detail::broad
