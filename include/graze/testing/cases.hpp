// Whole argument lists: drawn freely, or moved to where a predicate's answer changes.
#pragma once

#include <graze/testing/boundary.hpp>
#include <graze/testing/draw.hpp>
#include <graze/testing/typed.hpp>

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail::gen {

/// A predicate's answer as text, or nothing where it has none.
using answerer = std::function<std::optional<std::string>(const draft&)>;

inline drawer drawer_for(const signature& args, const palette& from) {
  return {from, [&args](const draft& part) { return args.accepts(part); }};
}

inline draft draw_case(const signature& args, const palette& from) {
  drawer pen = drawer_for(args, from);
  draft out{&args.type};
  for (const schema& type : args.type.parts) out.parts.push_back(pen.in_place(type));
  return out;
}

/// Mostly one that puts argument `mover` among the others, where answers are likeliest to change.
inline coords starting_offset(const draft& drawn, std::size_t mover, const palette& from) {
  std::vector<coords> targets;
  for (std::size_t i = 0; i < drawn.parts.size(); ++i) {
    if (i == mover) continue;
    for (coords& p : places_of(drawn.parts[i])) targets.push_back(std::move(p));
  }
  if (from.roll().one_in(4)) return coords(from.dimension());
  return between_landmarks(places_of(drawn.parts[mover]), targets, from.dimension(), from.roll());
}

/// One attempt: moves one argument to the edge of the stretch in which the answer stays the same.
/// If `wanted` is given, that must be the answer on the inside.
inline std::optional<draft> draw_on_boundary(const signature& args, const answerer& answer,
                                             std::optional<std::string> wanted, boundary_side side,
                                             const palette& from) {
  draft drawn = draw_case(args, from);
  const std::size_t mover = from.roll().below(drawn.parts.size());
  // So that it may fit inside another.
  if (const palette finer = from.finer(); from.roll().one_in(4)) {
    drawn.parts[mover] = drawer_for(args, finer).in_place(drawn.slot(mover));
  }
  const draft original = drawn.parts[mover];
  const auto place = [&](const coords& offset) {
    auto there = moved(original, offset, args.numbers);
    if (!there) return false;
    drawn.parts[mover] = *std::move(there);
    return true;
  };
  const auto holds = [&](const coords& offset) -> std::optional<bool> {
    const std::optional<std::string> found = place(offset) ? answer(drawn) : std::nullopt;
    if (!found) return {};
    if (!wanted) wanted = found;
    return found == wanted;
  };
  const auto offset = boundary_offset(starting_offset(drawn, mover, from), holds, side, from);
  if (!offset || !place(*offset)) return {};
  return drawn;
}

/// The same, tried on one palette after another.
inline std::optional<draft> find_boundary(const signature& args, const answerer& answer,
                                          const std::optional<std::string>& wanted,
                                          boundary_side side, int attempts, dice& roll) {
  for (; attempts > 0; --attempts) {
    const spread style = roll.one_in(4) ? roll.pick(testing::spreads) : spread_for_boundary(roll);
    const palette from{style, args.numbers, args.dimension, roll};
    if (auto found = draw_on_boundary(args, answer, wanted, side, from)) return found;
  }
  return {};
}

}  // namespace GRAZE_PER_TARGET::detail::gen
