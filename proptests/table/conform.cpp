// Checks a case's arguments against their schemas, so that the table can trust their structure.
#include "data/text.hpp"
#include "table/schema.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace graze::harness {
namespace {

using kind = value::kind;

/// The fields that a constructor also lets the caller leave out.
std::optional<value> default_for(const schema& record, const schema& field) {
  static constexpr std::array<std::string_view, 23> optional{"cell_grid.origin",
                                                             "height_field.origin",
                                                             "height_field.cells",
                                                             "plane.origin",
                                                             "plane.offset",
                                                             "half_space.origin",
                                                             "half_space.offset",
                                                             "frustum.frame",
                                                             "pose.position",
                                                             "pose.rotation",
                                                             "anchor.remainder",
                                                             "anchor.beyond",
                                                             "centered_capsule.rotation",
                                                             "centered_capsule.axis",
                                                             "centered_capsule.extension",
                                                             "centered_cylinder.rotation",
                                                             "centered_cylinder.axis",
                                                             "centered_cylinder.extension",
                                                             "centered_cylinder.widening",
                                                             "centered_cone.rotation",
                                                             "centered_cone.axis",
                                                             "centered_cone.extension",
                                                             "centered_cone.widening"};
  if (std::ranges::count(optional, record.name + '.' + field.key) == 0) return {};
  if (field.type == schema::kind::number) return value::word("0");
  if (field.type == schema::kind::record) return value::record();
  value out = value::list(std::vector(field.size, value::word("0")));
  if (field.type == schema::kind::rotation) out[0] = value::word("1");
  if (field.key == "axis") out[1] = value::word("1");
  return out;
}

class checker {
 public:
  checker(const format& numbers, std::size_t dimension, std::string path)
      : numbers_(&numbers), dimension_(dimension), path_(std::move(path)) {}

  /// After a throw, it is where the fault lies.
  [[nodiscard]] const std::string& path() const { return path_; }

  value check(const value& given, const schema& wanted) {
    switch (wanted.type) {
      case schema::kind::number:
        return number(given);
      case schema::kind::vector:
      case schema::kind::rotation:
        return components(given, wanted.size);
      case schema::kind::list:
        return list(given, wanted);
      case schema::kind::record:
        return record(given, wanted);
      case schema::kind::any_shape:
        break;
    }
    return shape(given);
  }

 private:
  value within(const std::string& step, const value& given, const schema& wanted) {
    path_ += step;
    value out = check(given, wanted);
    path_.resize(path_.size() - step.size());
    return out;
  }

  value items(const value& given, const schema& item) {
    value out = value::list();
    for (std::size_t i = 0; i < given.size(); ++i) {
      out.items().push_back(within('[' + std::to_string(i) + ']', given[i], item));
    }
    return out;
  }

  [[nodiscard]] value number(const value& given) const {
    if (!given.is(kind::word)) throw input_error{"expected a number"};
    value out = numbers_->round(parse_number(given.text()));
    if (out.saturated())
      throw input_error{in_quotes(given.text()) + " is out of the scalar's range"};
    return out;
  }

  value components(const value& given, std::size_t count) {
    const std::string wanted = "expected a list of " + std::to_string(count) + " numbers";
    if (!given.is(kind::list)) throw input_error{wanted};
    if (given.size() != count) {
      throw input_error{"mixed dimensions: " + wanted + " in a " + std::to_string(dimension_) +
                        "D case, not " + std::to_string(given.size())};
    }
    return items(given, schema{});
  }

  value list(const value& given, const schema& wanted) {
    if (!given.is(kind::list)) throw input_error{"expected a list"};
    if (wanted.size != 0 && given.size() != wanted.size) {
      throw input_error{"expected a list of " + std::to_string(wanted.size) + " items, not " +
                        std::to_string(given.size())};
    }
    return items(given, wanted.parts.front());
  }

  value record(const value& given, const schema& wanted) {
    // So a footprint can be just its points.
    if (given.is(kind::list) && wanted.parts.size() == 1) {
      return record(value::record().set(wanted.parts.front().key, given), wanted);
    }
    if (!given.is(kind::record) || !(given.text().empty() || given.text() == wanted.name)) {
      throw input_error{"expected an object of type " + wanted.name};
    }
    for (std::size_t i = 0; i < given.size(); ++i) {
      if (std::ranges::count(wanted.parts, given.key(i), &schema::key) == 0) {
        throw input_error{"unknown field " + in_quotes(given.key(i)) + " in " + wanted.name};
      }
    }
    value out = value::record(wanted.name);
    for (const schema& field : wanted.parts) {
      if (const value* found = given.find(field.key)) {
        out.set(field.key, within('.' + field.key, *found, field));
      } else if (const auto fallback = default_for(wanted, field)) {
        out.set(field.key, check(*fallback, field));
      } else {
        throw input_error{wanted.name + " lacks the field " + in_quotes(field.key)};
      }
    }
    return out;
  }

  /// Nesting is a matter of concepts in C++, and of values here.
  value shape(const value& given) {
    if (!given.is(kind::record) || given.text().empty()) {
      throw input_error{"expected a shape: an object with a 'type'"};
    }
    const schema& wanted = shape_schema(given.text(), dimension_);
    value out = record(given, wanted);
    if (traits_of(out, dimension_).frames > 2) {
      throw input_error{"a shape has at most two nested frames"};
    }
    if (wanted.traits.expanded && traits_of(out["shape"], dimension_).expanded) {
      throw input_error{"a shape is expanded at most once"};
    }
    return out;
  }

  const format* numbers_;
  std::size_t dimension_;
  std::string path_;
};

}  // namespace

std::size_t dimension_in(const value& parsed) {
  if (parsed.is(kind::record) && parsed.text() == "height_field") return 3;
  for (std::size_t i = 0; i < parsed.size(); ++i) {
    const std::string_view key = parsed.is(kind::record) ? parsed.key(i) : std::string_view{};
    if (key == "rotation" || key == "cells") continue;
    if (key == "footprint") return 3;
    const value& item = parsed[i];
    if (item.is(kind::list) && item.size() > 0 && item[0].is(kind::word)) return item.size();
    if (const std::size_t found = dimension_in(item); found != 0) return found;
  }
  return 0;
}

value conform(const value& parsed, const schema& wanted, const format& numbers,
              std::size_t dimension, const std::string& path) {
  checker walk{numbers, dimension, path};
  try {
    return walk.check(parsed, wanted);
  } catch (const input_error& problem) {
    throw input_error{walk.path() + ": " + problem.what()};
  }
}

}  // namespace graze::harness
