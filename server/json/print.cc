#include "server/json/print.h"

#include <google/protobuf/timestamp.pb.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/time_util.h>
#include <google/protobuf/wrappers.pb.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <deque>
#include <vector>

#include "absl/strings/escaping.h"

namespace blurlan::json {
namespace {

namespace pb = google::protobuf;
using Field = pb::FieldDescriptor;

bool NeedsNoEscape(char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '<' && c != '>'; }

// Prints what is common and plain, and leaves the rest to the library.
class Printer {
 public:
  explicit Printer(std::string& out) : out_(out) {}

  bool ok() const { return ok_; }

  void Message(const pb::Message& message, size_t depth) {
    const pb::Descriptor& type = *message.GetDescriptor();
    if (type.well_known_type() == pb::Descriptor::WELLKNOWNTYPE_TIMESTAMP) return Time(message);
    if (type.well_known_type() != pb::Descriptor::WELLKNOWNTYPE_UNSPECIFIED) return ByLibrary(message);
    if (depth == fields_.size()) fields_.emplace_back();
    std::vector<const Field*>& fields = fields_[depth];
    const pb::Reflection& reflection = *message.GetReflection();
    reflection.ListFields(message, &fields);
    if (std::ranges::any_of(fields, &Field::is_map)) return ByLibrary(message);
    out_ += '{';
    for (const Field* field : fields) {
      out_ += field == fields.front() ? "\"" : ",\"";
      out_ += field->json_name();
      out_ += "\":";
      if (!field->is_repeated()) {
        Value(message, reflection, field, -1, depth);
        continue;
      }
      for (int index = 0, count = reflection.FieldSize(message, field); index < count; ++index) {
        out_ += index == 0 ? '[' : ',';
        Value(message, reflection, field, index, depth);
      }
      out_ += ']';
    }
    out_ += '}';
  }

 private:
  // `i` is -1 for a field that is not repeated.
  void Value(const pb::Message& m, const pb::Reflection& r, const Field* field, int i, size_t depth) {
    switch (field->cpp_type()) {
      case Field::CPPTYPE_INT32:
        return Number(i < 0 ? r.GetInt32(m, field) : r.GetRepeatedInt32(m, field, i));
      case Field::CPPTYPE_UINT32:
        return Number(i < 0 ? r.GetUInt32(m, field) : r.GetRepeatedUInt32(m, field, i));
      case Field::CPPTYPE_INT64:
        return Quoted(std::to_string(i < 0 ? r.GetInt64(m, field) : r.GetRepeatedInt64(m, field, i)));
      case Field::CPPTYPE_UINT64:
        return Quoted(std::to_string(i < 0 ? r.GetUInt64(m, field) : r.GetRepeatedUInt64(m, field, i)));
      case Field::CPPTYPE_FLOAT:
        return Real(i < 0 ? r.GetFloat(m, field) : r.GetRepeatedFloat(m, field, i));
      case Field::CPPTYPE_DOUBLE:
        return Real(i < 0 ? r.GetDouble(m, field) : r.GetRepeatedDouble(m, field, i));
      case Field::CPPTYPE_BOOL:
        out_ += (i < 0 ? r.GetBool(m, field) : r.GetRepeatedBool(m, field, i)) ? "true" : "false";
        return;
      case Field::CPPTYPE_ENUM:
        return Enum(*field->enum_type(),
                    i < 0 ? r.GetEnumValue(m, field) : r.GetRepeatedEnumValue(m, field, i));
      case Field::CPPTYPE_STRING:
        return Text(*field, i < 0 ? r.GetStringReference(m, field, &scratch_)
                                  : r.GetRepeatedStringReference(m, field, i, &scratch_));
      case Field::CPPTYPE_MESSAGE:
        return Message(i < 0 ? r.GetMessage(m, field) : r.GetRepeatedMessage(m, field, i), depth + 1);
    }
  }

  void Number(auto value, auto... format) {
    char digits[48];
    out_.append(digits, std::to_chars(digits, std::end(digits), value, format...).ptr - digits);
  }

  void Real(auto value) {
    if (std::isnan(value)) return Quoted("NaN");
    if (std::isinf(value)) return Quoted(value > 0 ? "Infinity" : "-Infinity");
    // Or else 100000 would be 1e+05.
    if (std::abs(value) >= 1 && std::abs(value) < 1e15) return Number(value, std::chars_format::fixed);
    Number(value);
  }

  void Quoted(const std::string& plain) {
    out_ += '"';
    out_ += plain;
    out_ += '"';
  }

  void Enum(const pb::EnumDescriptor& type, int number) {
    const pb::EnumValueDescriptor* value = type.FindValueByNumber(number);
    value == nullptr ? Number(number) : Quoted(value->name());
  }

  void Text(const Field& field, const std::string& text) {
    if (field.type() == Field::TYPE_BYTES) return Quoted(absl::Base64Escape(text));
    if (std::ranges::all_of(text, NeedsNoEscape)) return Quoted(text);
    pb::StringValue wrapped;
    wrapped.set_value(text);
    ByLibrary(wrapped);
  }

  void Time(const pb::Message& message) {
    using pb::util::TimeUtil;
    const auto* time = pb::DynamicCastToGenerated<pb::Timestamp>(&message);
    const bool valid = time != nullptr && time->seconds() >= TimeUtil::kTimestampMinSeconds &&
                       time->seconds() <= TimeUtil::kTimestampMaxSeconds && time->nanos() >= 0 &&
                       time->nanos() < 1'000'000'000;
    valid ? Quoted(TimeUtil::ToString(*time)) : ByLibrary(message);
  }

  void ByLibrary(const pb::Message& message) {
    std::string text;
    ok_ &= pb::util::MessageToJsonString(message, &text).ok();
    out_ += text;
  }

  std::string& out_;
  std::string scratch_;
  // By depth, so that a long list allocates none.
  std::deque<std::vector<const Field*>> fields_;
  bool ok_ = true;
};

}  // namespace

bool Print(const pb::Message& message, std::string& out) {
  Printer printer(out);
  printer.Message(message, 0);
  return printer.ok();
}

}  // namespace blurlan::json
