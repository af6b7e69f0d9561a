// The formulas of some `lazy_real`s.
//
// A sign that doubles leave in doubt is worked out again in longer enclosures. They show any sign
// but 0, and exact arithmetic in a `tower` shows that one. Only the part of the formula that leads
// to the sign is run again. A formula is kept once, whatever its signs, so that the two halves of
// a symmetric tie mostly come out as the same node.
#pragma once

#include <graze/number/arithmetic.hpp>
#include <graze/number/long_root.hpp>
#include <graze/number/tower.hpp>

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

class formula_graph {
 public:
  enum class step : unsigned char { constant, add, multiply, divide, sqrt, rising, falling };

  /// What a root of a polynomial past the fourth degree adds to a formula's depth.
  static constexpr int long_root_depth = 16;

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

  struct encloser {
    node* at;
    tracked_long operator()(int limbs) const { return at->graph->enclosure({at}, limbs); }
  };
  using field = tower<encloser>;

  /// A divisor whose inverse would be long is kept as it is.
  struct quotient {
    const field::element* top = nullptr;
    /// Null for 1.
    const field::element* bottom = nullptr;
  };

  struct extras {
    tracked_long enclosure{};
    quotient exact{};
    /// For a root: the two numbers that it lies strictly between, and then its polynomial's terms.
    std::span<const term> inputs{};
  };

  struct node {
    formula_graph* graph = nullptr;
    step how = step::constant;
    unsigned char depth = 0;
    /// Of the formula, so it also puts a sum's terms in an order that depends on nothing else.
    std::uint32_t hash = 0;
    term left{};
    term right{};
    tracked rough{};
    extras* more = nullptr;
  };

  explicit formula_graph(arena* home)
      : home_(home),
        table_(256, nullptr, arena_allocator<node*>{home}),
        nodes_(home),
        extras_(home),
        inputs_(home),
        elements_(home),
        field_(home),
        one_(constant(dyadic{one{}}).at) {}
  formula_graph(const formula_graph&) = delete;
  formula_graph& operator=(const formula_graph&) = delete;
  ~formula_graph() = default;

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

  tracked_long enclosure(term x, int limbs) {
    enclose(*x.at, limbs);
    return held(x, limbs);
  }

  /// Runs `work`, in which a sign that is slow to find counts as 0. False if there was one.
  template <std::invocable Work>
  bool runs_quickly(const Work& work) {
    is_hasty_ = true;
    work();
    is_hasty_ = false;
    return !std::exchange(has_guessed_, false);
  }

  /// Either way may be far quicker than the other, so they take turns, with about equal work.
  GRAZE_NOINLINE int sign(node& x) {
    if (const auto found = known_sign(x.rough)) return *found;
    if (x.how == step::multiply || x.how == step::divide) {
      // The simpler factor may be the zero.
      const bool is_turned = x.how == step::multiply && x.right.at->depth < x.left.at->depth;
      const int first = sign(*(is_turned ? x.right : x.left).at);
      return first == 0 ? 0 : first * sign(*(is_turned ? x.left : x.right).at);
    }
    bool may_be_zero = true;
    for (int limbs = usual_limbs;; limbs *= 2) {
      enclose(x, limbs);
      if (const auto found = known_sign(x.more->enclosure)) return *found;
      if (is_hasty_ && limbs > 4 * usual_limbs) {
        has_guessed_ = true;
        return 0;
      }
      const auto length = static_cast<std::uint64_t>(limbs) + 8;
      const std::uint64_t share = 256 * length * length;
      if (!may_be_zero || (x.depth > 3 && limbs == usual_limbs) || !work_out(x, share)) continue;
      field_.allow(8 * share);
      const bool is_zero = field_.is_zero(*x.more->exact.top);
      if (field_.is_spent()) continue;
      may_be_zero = is_zero;
      if (!is_zero) continue;
      x.rough = {};
      x.more->enclosure = {{}, {}, all_limbs};
      x.more->exact = {&elements_.add({})};
      return 0;
    }
  }

 private:
  /// For what is known exactly.
  static constexpr int all_limbs = std::numeric_limits<int>::max();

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

  GRAZE_NOINLINE void enclose(node& x, int limbs) {
    const auto is_done = [&](const node& at) {
      return at.more != nullptr && at.more->enclosure.limbs >= limbs;
    };
    visit(x, 0, is_done, [&](node& at) {
      tracked_long found = evaluate(at, limbs);
      found.limbs = found.is_exact() ? all_limbs : limbs;
      if (!found.is_unknown && found.slip.exponent < 800) {
        const double slip = found.slip.clamped() + (found.is_exact() ? 0 : underflow_margin);
        const tracked next = nearby(estimate_of(found.value)) + tracked::within(0, slip);
        if (!(at.rough.slip < next.slip)) at.rough = next;
      }
      extras_of(at).enclosure = std::move(found);
      return true;
    });
  }

  /// From what was last worked out.
  [[nodiscard]] tracked_long held(term x, int limbs) const {
    if (x.at == nullptr) return {dyadic{digits{}, home_}, {}, limbs};
    const tracked_long& own = x.at->more->enclosure;
    if (own.limbs == limbs || own.is_unknown) return x.is_negated ? -own : own;
    return tracked_long::within(x.is_negated ? -own.value : own.value, own.slip, limbs);
  }

  [[nodiscard]] tracked_long evaluate(const node& at, int limbs) const {
    if (at.how >= step::rising) return evaluate_root(at, limbs);
    const tracked_long left = held(at.left, limbs);
    if (at.how == step::sqrt) return sqrt(left);
    const tracked_long right = held(at.right, limbs);
    return at.how == step::add      ? left + right
           : at.how == step::divide ? left / right
                                    : left * right;
  }

  [[nodiscard]] GRAZE_NOINLINE tracked_long evaluate_root(const node& at, int limbs) const {
    arena_vector<tracked_long> all(arena_allocator<tracked_long>{home_});
    all.reserve(at.more->inputs.size());
    for (const term& input : at.more->inputs) all.push_back(held(input, limbs));
    tracked_long known = at.more->enclosure;
    known.is_unknown = known.is_unknown || known.limbs == 0;
    return narrowed_root(std::span{all}.subspan(2), at.how == step::rising, all[0], all[1], known,
                         limbs);
  }

  /// In the tower. False if a node takes more work than its `share`.
  GRAZE_NOINLINE bool work_out(node& x, std::uint64_t share) {
    const auto is_done = [&](node& at) {
      extras& own = extras_of(at);
      if (own.exact.top == nullptr && own.enclosure.limbs == all_limbs)
        own.exact = {&elements_.add({reduced(long_ratio{own.enclosure.value})})};
      return own.exact.top != nullptr;
    };
    visit(x, 2, is_done, [&](node& at) {
      field_.allow(share);
      const quotient found = at.how >= step::rising ? exact_root_of(at) : exact_value_of(at);
      if (!field_.is_spent()) at.more->exact = found;
      return !field_.is_spent();
    });
    return x.more->exact.top != nullptr;
  }

  static const field::element* bottom_of(term x) {
    return x.at == nullptr ? nullptr : x.at->more->exact.bottom;
  }

  /// x's top, times a bottom.
  field::element top_of(term x, const field::element* bottom = nullptr) {
    if (x.at == nullptr) return {};
    const field::element& top = *x.at->more->exact.top;
    field::element out = bottom != nullptr ? field_.product(top, *bottom) : top;
    return x.is_negated ? field::negated(std::move(out)) : out;
  }

  const field::element* times(const field::element* a, const field::element* b) {
    if (a == nullptr || b == nullptr) return a == nullptr ? b : a;
    return &elements_.add(field_.product(*a, *b));
  }

  GRAZE_NOINLINE quotient exact_root_of(node& at) {
    field::terms p = field_.no_terms();
    for (const term& input : at.more->inputs.subspan(2)) {
      const field::element* const bottom = bottom_of(input);
      const auto inverse = bottom != nullptr ? field_.inverse(*bottom) : std::nullopt;
      p.push_back(top_of(input, inverse ? &*inverse : nullptr));
    }
    return {&elements_.add(field_.adjoin(std::move(p), {&at}))};
  }

  GRAZE_NOINLINE quotient exact_value_of(node& at) {
    const field::element *const first = bottom_of(at.left), *const second = bottom_of(at.right);
    if (at.how == step::sqrt) {
      const field::element scale = first != nullptr ? *first : field::element{1};
      return {&elements_.add(field_.square_root(top_of(at.left, first), {&at}, scale)), first};
    }
    const field::element* const top = at.left.at->more->exact.top;
    const field::element* const other = at.right.at->more->exact.top;
    if (at.how == step::multiply) return {times(top, other), times(first, second)};
    const bool are_alike =
        first == second || (first != nullptr && second != nullptr && *first == *second);
    if (at.how == step::add) {
      return {&elements_.add(field_.sum(top_of(at.left, are_alike ? nullptr : second),
                                        top_of(at.right, are_alike ? nullptr : first))),
              are_alike ? first : times(first, second)};
    }
    const quotient rest = are_alike ? quotient{top} : quotient{times(top, second), first};
    if (field_.is_tall(*other)) return {rest.top, times(rest.bottom, other)};
    const field::element inverse = field_.inverse(*other).value_or(field::element{});
    return {times(rest.top, &inverse), rest.bottom};
  }

  arena* home_;
  bool is_hasty_ = false;
  bool has_guessed_ = false;
  std::size_t count_ = 0;
  arena_vector<node*> table_;
  stable_list<node> nodes_;
  stable_list<extras> extras_;
  stable_list<arena_vector<term>> inputs_;
  stable_list<field::element> elements_;
  field field_;
  node* one_;
};

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
