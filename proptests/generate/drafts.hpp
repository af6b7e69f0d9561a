// Between the table's values and the drafts that the installed generators work on.
#pragma once

#include "table/table.hpp"

#include <graze/testing/draft.hpp>

#include <cstddef>

namespace graze::harness {

namespace gen = detail::gen;

/// It refers to `numbers`.
gen::number_line number_line_of(const format& numbers);

/// It refers to `type`.
gen::draft draft_of(const value& given, const schema& type, std::size_t dimension);

value value_of(const gen::draft& given);
value value_of(const gen::coords& given);

}  // namespace graze::harness
