// Generators of whole argument lists: drawn freely, or moved to where a predicate's answer changes.
#pragma once

#include <graze/testing/boundary.hpp>
#include <graze/testing/draw.hpp>
#include <graze/testing/resting.hpp>
#include <graze/testing/shrink.hpp>
#include <graze/testing/typed.hpp>

#include <rapidcheck.h>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail::gen {

inline draft_test factories_of(const signature& args) {
  return [&args](const draft& part) { return args.accepts(part); };
}

inline rc::Seq<draft> valid_shrinks(const draft& given, const signature& args) {
  return rc::seq::filter(shrinks_of(given, args.numbers), [&args](const draft& simpler) {
    return std::ranges::all_of(simpler.parts, factories_of(args));
  });
}

inline rc::Gen<draft> with_shrinks(rc::Gen<draft> cases, const signature& args) {
  return rc::gen::shrink(std::move(cases),
                         [&args](const draft& given) { return valid_shrinks(given, args); });
}

struct drawn_case {
  draft all;
  /// Only if it is resting.
  coords up{};
};

inline drawn_case draw_case(const signature& args, const palette& from) {
  drawer pen{from, factories_of(args)};
  drawn_case out{{&args.type}};
  for (const schema& type : args.type.parts) {
    out.all.parts.push_back(type.moves ? pen.in_place(type) : pen.around_zero(type));
  }
  if (from.style() == spread::resting) out.up = tilt(out.all.parts, from, factories_of(args));
  return out;
}

inline rc::Gen<draft> free_cases(const signature& args, std::optional<spread> style) {
  return sampled([&args, style](sampler& roll) {
    const spread chosen = style ? *style : roll.pick(testing::spreads);
    return draw_case(args, {chosen, args.numbers, args.dimension, roll}).all;
  });
}

/// Moves one argument to the edge of the stretch in which a predicate's answer stays the same.
struct edge_search {
  const signature* args = nullptr;
  /// The answer as text, or nothing where there is none.
  std::function<std::optional<std::string>(const draft&)> answer;
  /// If given, it must be the answer on the inside.
  std::optional<std::string> wanted;
  int attempts = 0;

  /// One attempt. `find` goes from a starting offset to the one that is to be kept.
  template <class Find>
  std::optional<draft> move(draft drawn, std::size_t mover, const palette& from,
                            const Find& find) const {
    const coords start = starting_offset(drawn, mover, from);
    const draft original = drawn.parts[mover];
    const auto place = [&](const coords& offset) {
      auto there = moved(original, offset, args->numbers);
      if (!there) return false;
      drawn.parts[mover] = *std::move(there);
      return true;
    };
    std::optional<std::string> inside = wanted;
    const auto holds = [&](const coords& offset) -> std::optional<bool> {
      const std::optional<std::string> found = place(offset) ? answer(drawn) : std::nullopt;
      if (!found) return {};
      if (!inside) inside = found;
      return found == inside;
    };
    const std::optional<coords> offset = find(start, holds);
    if (!offset || !place(*offset) || !args->accepts(drawn.parts[mover])) return {};
    return drawn;
  }

  /// The first case that `attempt` gives.
  template <class Attempt>
  [[nodiscard]] rc::Gen<draft> cases(const Attempt& attempt) const {
    return sampled([search = *this, attempt](sampler& roll) {
      for (int left = search.attempts; left > 0; --left) {
        if (std::optional<draft> found = attempt(search, roll)) return *std::move(found);
      }
      throw rc::GenerationFailure{"no case was found in which the answer changes"};
    });
  }

 private:
  /// Mostly one that puts the mover among the others, where answers are likeliest to change.
  static coords starting_offset(const draft& drawn, std::size_t mover, const palette& from) {
    std::vector<coords> targets;
    for (std::size_t i = 0; i < drawn.parts.size(); ++i) {
      if (i == mover || !is_place(drawn, i)) continue;
      for (coords& p : places_of(drawn.parts[i])) targets.push_back(std::move(p));
    }
    if (from.roll().one_in(4)) return coords(from.dimension());
    return between_landmarks(places_of(drawn.parts[mover]), targets, from.dimension(), from.roll());
  }
};

inline rc::Gen<draft> boundary_cases(const edge_search& edge, std::optional<boundary_side> side,
                                     std::optional<spread> style) {
  return edge.cases([side, style](const edge_search& search, sampler& roll) {
    const signature& args = *search.args;
    const spread chosen = style            ? *style
                          : roll.one_in(4) ? roll.pick(testing::spreads)
                                           : spread_for_boundary(roll);
    const palette from{chosen, args.numbers, args.dimension, roll};
    draft drawn = draw_case(args, from).all;
    const std::size_t mover = roll.below(drawn.parts.size());
    // So that it may fit inside another.
    if (const palette finer = from.finer(); roll.one_in(4)) {
      drawn.parts[mover] = drawer{finer, factories_of(args)}.in_place(drawn.slot(mover));
    }
    const auto find = [&](const coords& start, const offset_test& holds) {
      return boundary_offset(start, holds, side ? *side : any_side(roll), from);
    };
    return search.move(std::move(drawn), mover, from, find);
  });
}

inline rc::Gen<draft> resting_cases(const edge_search& edge) {
  return edge.cases([](const edge_search& search, sampler& roll) {
    const signature& args = *search.args;
    const palette from{spread::resting, args.numbers, args.dimension, roll};
    const drawn_case drawn = draw_case(args, from);
    const auto find = [&](const coords& start, const offset_test& holds) {
      return resting_offset(start, drawn.up, holds, from);
    };
    return search.move(drawn.all, drawn.all.parts.size() - 1, from, find);
  });
}

}  // namespace GRAZE_PER_TARGET::detail::gen
