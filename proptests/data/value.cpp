#include "data/value.hpp"

#include <utility>

namespace graze::harness {

// Out of line, since they are long and every file uses them.
value::value(const value&) = default;
value::value(value&&) noexcept = default;
value& value::operator=(const value&) = default;
value& value::operator=(value&&) noexcept = default;
value::~value() = default;

value::value(kind type, std::string_view text) : kind_(type), text_(text) {}

value value::flag(bool set) {
  value out{kind::flag};
  out.flag_ = set;
  return out;
}

value value::number(const exact& x, bool saturated) {
  value out{kind::number};
  out.number_ = x;
  out.flag_ = saturated;
  return out;
}

value value::word(std::string_view text) { return value{kind::word, text}; }
value value::record(std::string_view type) { return value{kind::record, type}; }
value value::error(std::string_view message) { return value{kind::error, message}; }

value value::list(std::vector<value> items) {
  value out{kind::list};
  out.items_ = std::move(items);
  return out;
}

value value::built(std::shared_ptr<const void> shape) {
  value out{kind::built};
  out.shape_ = std::move(shape);
  return out;
}

bool value::is_error(std::string_view name) const {
  return is(kind::error) && text_.starts_with(name);
}

const exact& value::number() const {
  if (!number_) throw std::logic_error{"a number is missing"};
  return *number_;
}

const value* value::find(std::string_view key) const {
  for (std::size_t i = 0; i < keys_.size(); ++i) {
    if (keys_[i] == key) return &items_[i];
  }
  return nullptr;
}

const value& value::operator[](std::string_view key) const {
  const value* found = find(key);
  if (found == nullptr) throw std::logic_error{"the field " + std::string{key} + " is missing"};
  return *found;
}

value& value::set(std::string_view key, value item) {
  if (const value* found = find(key)) {
    items_[static_cast<std::size_t>(found - items_.data())] = std::move(item);
  } else {
    keys_.emplace_back(key);
    items_.push_back(std::move(item));
  }
  return *this;
}

bool operator==(const value& a, const value& b) {
  return a.kind_ == b.kind_ && a.flag_ == b.flag_ && a.number_ == b.number_ && a.text_ == b.text_ &&
         a.keys_ == b.keys_ && a.items_ == b.items_ && a.shape_ == b.shape_;
}

}  // namespace graze::harness
