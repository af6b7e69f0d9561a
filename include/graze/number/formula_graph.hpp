// The exact sign of a formula.
//
// A sign that doubles leave in doubt is worked out again in longer enclosures. They show any sign
// but 0, and exact arithmetic in a `tower` shows that one.
#pragma once

#include <graze/number/formula_enclosures.hpp>
#include <graze/number/tower.hpp>

#include <concepts>
#include <cstdint>
#include <optional>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

/// The number that a node stands for, as a tower sees it.
struct formula_root {
  formula_enclosures* graph;
  formula_nodes::node* at;

  tracked_long operator()(int limbs) const { return graph->enclosure({at}, limbs); }
};

/// A divisor whose inverse would be long is kept as it is.
struct tower_quotient {
  const tower<formula_root>::element* top = nullptr;
  /// Null for 1.
  const tower<formula_root>::element* bottom = nullptr;
};

class formula_graph : public formula_enclosures {
  using field = tower<formula_root>;
  using quotient = tower_quotient;

 public:
  explicit formula_graph(arena* room)
      : formula_enclosures(room), elements_(room), quotients_(room), field_(room) {}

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
      const bool is_zero = field_.is_zero(*x.more->exact->top);
      if (field_.is_spent()) continue;
      may_be_zero = is_zero;
      if (!is_zero) continue;
      x.rough = {};
      x.more->enclosure = {{}, {}, all_limbs};
      x.more->exact = &quotients_.add({&elements_.add({})});
      return 0;
    }
  }

 private:
  /// In the tower. False if a node takes more work than its `share`.
  GRAZE_NOINLINE bool work_out(node& x, std::uint64_t share) {
    const auto is_done = [&](node& at) {
      extras& own = extras_of(at);
      if (own.exact == nullptr && own.enclosure.limbs == all_limbs)
        own.exact = &quotients_.add({&elements_.add({reduced(long_ratio{own.enclosure.value})})});
      return own.exact != nullptr;
    };
    visit(x, 2, is_done, [&](node& at) {
      field_.allow(share);
      const quotient found = at.how >= step::rising ? exact_root_of(at) : exact_value_of(at);
      if (!field_.is_spent()) at.more->exact = &quotients_.add(found);
      return !field_.is_spent();
    });
    return x.more->exact != nullptr;
  }

  static const field::element* bottom_of(term x) {
    return x.at == nullptr ? nullptr : x.at->more->exact->bottom;
  }

  /// x's top, times a bottom.
  field::element top_of(term x, const field::element* bottom = nullptr) {
    if (x.at == nullptr) return {};
    const field::element& top = *x.at->more->exact->top;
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
    return {&elements_.add(field_.adjoin(std::move(p), {this, &at}))};
  }

  GRAZE_NOINLINE quotient exact_value_of(node& at) {
    const field::element *const first = bottom_of(at.left), *const second = bottom_of(at.right);
    if (at.how == step::sqrt) {
      const field::element scale = first != nullptr ? *first : field::element{1};
      return {&elements_.add(field_.square_root(top_of(at.left, first), {this, &at}, scale)),
              first};
    }
    const field::element* const top = at.left.at->more->exact->top;
    const field::element* const other = at.right.at->more->exact->top;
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

  bool is_hasty_ = false;
  bool has_guessed_ = false;
  stable_list<field::element> elements_;
  stable_list<quotient> quotients_;
  field field_;
};

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
