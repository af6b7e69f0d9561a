// The properties. Each takes any scene, and checks the queries that apply to its shapes.
#pragma once

#include "properties/trial.hpp"

#include <string>

namespace graze::harness {

/// Every answer is `rational`'s, rounded.
void agrees_with_rational(const trial& run, const scene& given);

/// The same for one answer, which must not depend on the scalar. False if there was nothing to
/// compare it with.
bool require_agreement(const reply& got);

/// Whether an answer in these numbers is `rational`'s answer, rounded.
bool agrees(const value& answer, const value& truth, const format& numbers,
            const std::string& query);

/// Answers against the reference, which shares no code with graze. That of extents knows no
/// cylinder or cone.
void decisions_are_certified(const trial& run, const scene& given);
void distances_are_certified(const trial& run, const scene& given);
void extents_are_certified(const trial& run, const scene& given);
void casts_are_certified(const trial& run, const scene& given);
void contacts_are_certified(const trial& run, const scene& given);
void margins_are_certified(const trial& run, const scene& given);

/// The same for the scene's shapes as they turn or deform, which a cylinder or cone cannot.
void sweeps_between_are_certified(const trial& run, const scene& given);

/// The same, but with a cylinder or cone it is graze's decisions that say what is free.
void moves_keep_their_guarantees(const trial& run, const scene& given);

/// Answers against one another.
void argument_order_does_not_matter(const trial& run, const scene& given);
void place_does_not_matter(const trial& run, const scene& given);
void vertex_order_does_not_matter(const trial& run, const scene& given);
void related_queries_agree(const trial& run, const scene& given);
void closed_forms_agree_with_general(const trial& run, const scene& given);

}  // namespace graze::harness
