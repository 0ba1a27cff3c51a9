#include "judge/state_table.hpp"

namespace quod::proofs {
namespace {

// A value starts with one number, written seven bits to a byte, whose low two bits say what it is.
enum Tag : std::uint64_t { Natural, Negative, List, Digits };
constexpr unsigned tag_bits = 2;
constexpr unsigned more = 0x80;

void put(std::string& bytes, std::uint64_t number, Tag tag) {
  for (number = number << tag_bits | tag; number >= more; number >>= 7U)
    bytes.push_back(static_cast<char>(number | more));
  bytes.push_back(static_cast<char>(number));
}

void put(std::string& bytes, const Value& value) {
  constexpr std::int64_t limit = std::int64_t{1} << 60U;
  if (value.is_small() && value.position() < limit && value.position() > -limit) {
    put(bytes, std::abs(value.position()), value.position() < 0 ? Negative : Natural);
  } else if (value.is_list()) {
    put(bytes, value.items().size(), List);
    for (const Value& item : value.items()) put(bytes, item);
  } else {
    const std::string digits = value.integer().text();
    put(bytes, digits.size(), Digits);
    bytes += digits;
  }
}

Value take(const char*& next) {
  std::uint64_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    const auto byte = static_cast<unsigned char>(*next++);
    number |= std::uint64_t{byte & (more - 1)} << shift;
    if (byte < more) break;
  }
  const std::uint64_t size = number >> tag_bits;
  switch (number - (size << tag_bits)) {
    case Natural: return static_cast<std::int64_t>(size);
    case Negative: return -static_cast<std::int64_t>(size);
    case List: return Value::list(size, [&](std::size_t) { return take(next); });
    default: return Integer::parse({std::exchange(next, next + size), size});
  }
}

}  // namespace

std::size_t StateTable::bytes() const { return bytes_.size() + sizeof(Index) * (ends_.size() + slots_.size()); }

std::string_view StateTable::packed(Index index) const {
  const std::uint32_t begin = index == 0 ? 0 : ends_[index - 1];
  return {bytes_.data() + begin, ends_[index] - begin};
}

std::size_t StateTable::slot_of(std::string_view state) const {
  std::size_t slot = std::hash<std::string_view>()(state) & (slots_.size() - 1);
  while (slots_[slot] != 0 && packed(slots_[slot] - 1) != state) slot = (slot + 1) & (slots_.size() - 1);
  return slot;
}

void StateTable::pack(std::span<const Value> state) {
  scratch_.clear();
  for (const Value& value : state) put(scratch_, value);
}

std::optional<StateTable::Index> StateTable::find(std::span<const Value> state) {
  pack(state);
  const Index entry = slots_[slot_of(scratch_)];
  return entry == 0 ? std::nullopt : std::optional(entry - 1);
}

std::pair<StateTable::Index, bool> StateTable::add(std::span<const Value> state) {
  pack(state);
  Index& entry = slots_[slot_of(scratch_)];
  if (entry != 0) return {entry - 1, false};
  bytes_ += scratch_;
  ends_.push_back(bytes_.size());
  entry = size();
  if (2 * ends_.size() > slots_.size()) {
    slots_.assign(2 * slots_.size(), 0);
    for (Index index = 0; index < size(); ++index) slots_[slot_of(packed(index))] = index + 1;
  }
  return {size() - 1, true};
}

void StateTable::read(Index index, std::vector<Value>& state) const {
  const std::string_view bytes = packed(index);
  state.clear();
  for (const char* next = bytes.data(); next != bytes.data() + bytes.size();) state.push_back(take(next));
}

}  // namespace quod::proofs
