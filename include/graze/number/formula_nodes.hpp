// The formulas of some `lazy_real`s. A formula is kept once, whatever its signs, so that the two
// halves of a symmetric tie mostly come out as the same node.
#pragma once

#include <graze/number/arithmetic.hpp>
#include <graze/number/tracked_long.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

struct tower_quotient;

class formula_nodes {
 public:
  enum class step : unsigned char { constant, add, multiply, divide, sqrt, rising, falling };

  /// What a root of a polynomial past the fourth degree adds to a formula's depth.
  static constexpr int long_root_depth = 16;

  /// For what is known exactly.
  static constexpr int all_limbs = std::numeric_limits<int>::max();

  struct node;

  struct term {
    /// Null for zero.
    node* at = nullptr;
    bool is_negated = false;

    term operator-() const { return {at, at != nullptr && !is_negated}; }
    friend bool operator==(const term&, const term&) = default;

    [[nodiscard]] tracked rough() const {
      return at == nullptr ? tracked{} : is_negated ? -at->rough : at->rough;
    }
  };

  struct extras {
    tracked_long enclosure{};
    /// Null until it has been worked out.
    const tower_quotient* exact = nullptr;
    /// For a root: the two numbers that it lies strictly between, and then its polynomial's terms.
    std::span<const term> inputs{};
  };

  struct node {
    formula_nodes* graph = nullptr;
    step how = step::constant;
    unsigned char depth = 0;
    /// Of the formula, so it also puts a sum's terms in an order that depends on nothing else.
    std::uint32_t hash = 0;
    term left{};
    term right{};
    tracked rough{};
    extras* more = nullptr;
  };

  explicit formula_nodes(arena* home)
      : home_(home),
        table_(256, nullptr, arena_allocator<node*>{home}),
        nodes_(home),
        extras_(home),
        inputs_(home),
        one_(constant(dyadic{one{}}).at) {}
  formula_nodes(const formula_nodes&) = delete;
  formula_nodes& operator=(const formula_nodes&) = delete;
  ~formula_nodes() = default;

  [[nodiscard]] arena* home() const { return home_; }

  GRAZE_NOINLINE term constant(const dyadic& x) {
    if (sign_of(x) == 0) return {};
    const estimate size = estimate_of(x);
    const std::uint32_t hash = mixed(std::bit_cast<std::uint64_t>(absolute(size.mantissa)),
                                     static_cast<unsigned>(size.exponent));
    const auto is_it = [&](const node& at) {
      return at.how == step::constant && sign_of(at.more->enclosure.value - abs(x)) == 0;
    };
    return {find(hash, is_it,
                 [&](node& at) {
                   at.rough = abs(nearby(size));
                   at.more = &extras_.add({{abs(dyadic{x.view(), home_}), {}, all_limbs}});
                 }),
            sign_of(x) < 0};
  }

  /// For these three, no term may be null.
  GRAZE_NOINLINE term sum(term a, term b) {
    if (a == -b) return {};
    if (b.at->hash < a.at->hash) std::swap(a, b);
    const term right = a.is_negated ? -b : b;
    return {make(step::add, {a.at}, right, [&] { return a.at->rough + right.rough(); }),
            a.is_negated};
  }

  GRAZE_NOINLINE term product(step how, term a, term b) {
    const bool is_negated = a.is_negated != b.is_negated;
    if (how == step::multiply && b.at != one_ && (a.at == one_ || b.at->hash < a.at->hash))
      std::swap(a, b);
    if (b.at == one_) return {a.at, is_negated};
    if (how == step::divide && a.at == b.at) return {one_, is_negated};
    const auto rough = [&] {
      return how == step::divide ? a.at->rough / b.at->rough : a.at->rough * b.at->rough;
    };
    return {make(how, {a.at}, {b.at}, rough), is_negated};
  }

  GRAZE_NOINLINE term square_root(term x) {
    if (x.at == one_) return x;
    if (x.at->how == step::multiply && x.at->left == x.at->right) {
      const term factor = x.at->left;
      if (const auto sign = known_sign(factor.rough())) return *sign < 0 ? -factor : factor;
    }
    return {make(step::sqrt, x, {}, [&] { return sqrt(x.rough()); })};
  }

  /// The polynomial has no other root between the two numbers, and this one is simple.
  GRAZE_NOINLINE term root(arena_vector<term> inputs, bool rises) {
    const step how = rises ? step::rising : step::falling;
    std::uint32_t hash = 0;
    int depth = 0;
    for (const term& input : inputs) {
      hash = mixed(hash, hash_of(input));
      if (input.at != nullptr && &input > &inputs[1]) depth = larger(depth, input.at->depth);
    }
    const auto is_it = [&](const node& at) {
      return at.how == how && std::ranges::equal(at.more->inputs, inputs);
    };
    return {find(hash, is_it, [&](node& at) {
      at.how = how;
      at.depth = deeper(depth, inputs.size() > 7 ? long_root_depth : 2);
      at.rough = hull_of(inputs[0].rough(), inputs[1].rough());
      extras_of(at).inputs = inputs_.add(std::move(inputs));
    })};
  }

  extras& extras_of(node& at) {
    if (at.more == nullptr) at.more = &extras_.add({});
    return *at.more;
  }

  /// `finish(node)` for each that x needs and that is not done, inputs first, but for the first
  /// `skipped` of a root's. It stops if that gives false. A formula may be too deep for recursion.
  template <class IsDone, class Finish>
  void visit(node& x, std::size_t skipped, const IsDone& is_done, const Finish& finish) {
    if (is_done(x)) return;
    arena_vector<node*> pending(arena_allocator<node*>{home_});
    pending.reserve(64);
    for (pending.push_back(&x); !pending.empty();) {
      node& at = *pending.back();
      const std::size_t before = pending.size();
      const auto need = [&](const term& input) {
        if (input.at != nullptr && !is_done(*input.at)) pending.push_back(input.at);
      };
      if (!is_done(at)) {
        need(at.left);
        need(at.right);
        if (at.how >= step::rising) std::ranges::for_each(at.more->inputs.subspan(skipped), need);
        if (pending.size() > before) continue;
        if (!finish(at)) return;
      }
      pending.pop_back();
    }
  }

 private:
  static unsigned char deeper(int depth, int by) {
    return static_cast<unsigned char>(depth < 100 ? depth + by : depth);
  }

  static std::uint32_t mixed(std::uint64_t a, std::uint64_t b) {
    constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;
    const std::uint64_t first = (a ^ a >> 32) * golden + b;
    return static_cast<std::uint32_t>((first ^ first >> 29) * golden >> 32);
  }
  static std::uint64_t hash_of(term x) {
    return x.at == nullptr ? 0 : std::uint64_t{x.at->hash} << 1 | (x.is_negated ? 1U : 0U);
  }

  /// The node that `is_it`, or a new one to `fill`. The table probes linearly.
  template <class IsIt, class Fill>
  node* find(std::uint32_t hash, const IsIt& is_it, const Fill& fill) {
    if (2 * count_ > table_.size()) grow();
    std::size_t slot = hash & (table_.size() - 1);
    for (; table_[slot] != nullptr; slot = (slot + 1) & (table_.size() - 1)) {
      if (table_[slot]->hash == hash && is_it(*table_[slot])) return table_[slot];
    }
    ++count_;
    table_[slot] = &nodes_.add({.graph = this, .hash = hash});
    fill(*table_[slot]);
    return table_[slot];
  }

  GRAZE_NOINLINE void grow() {
    arena_vector<node*> wider(4 * table_.size(), nullptr, table_.get_allocator());
    for (node* const at : table_) {
      if (at == nullptr) continue;
      std::size_t slot = at->hash & (wider.size() - 1);
      while (wider[slot] != nullptr) slot = (slot + 1) & (wider.size() - 1);
      wider[slot] = at;
    }
    table_ = std::move(wider);
  }

  template <class Rough>
  node* make(step how, term left, term right, const Rough& rough) {
    const auto is_it = [&](const node& at) {
      return at.how == how && at.left == left && at.right == right;
    };
    return find(mixed(hash_of(left) << 3 | static_cast<unsigned>(how), hash_of(right)), is_it,
                [&](node& at) {
                  at.how = how;
                  at.depth = right.at == nullptr ? deeper(left.at->depth, 1)
                                                 : std::max(left.at->depth, right.at->depth);
                  at.left = left;
                  at.right = right;
                  at.rough = rough();
                });
  }

  arena* home_;
  std::size_t count_ = 0;
  arena_vector<node*> table_;
  stable_list<node> nodes_;
  stable_list<extras> extras_;
  stable_list<arena_vector<term>> inputs_;
  node* one_;
};

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
