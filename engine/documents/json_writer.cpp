#include "documents/json_writer.h"

namespace gatewalk::documents {

JsonText::JsonText(const JsonObject& object) : m_spelling(object.spelling()) {}

bool JsonText::saysNothing() const {
    return m_spelling == "null" || m_spelling == "false" || m_spelling == R"("")" || m_spelling == "[]";
}

JsonObject& JsonObject::add(std::string_view key, const JsonText& value) {
    m_members.append(m_members.empty() ? "" : ", ").append(stringLiteral(key)).append(": ").append(value.spelling());
    return *this;
}

JsonObject& JsonObject::addIfAny(std::string_view key, const JsonText& value) {
    return value.saysNothing() ? *this : add(key, value);
}

JsonObject& JsonObject::addAll(const JsonObject& other) {
    m_members.append(m_members.empty() || other.m_members.empty() ? "" : ", ").append(other.m_members);
    return *this;
}

} // namespace gatewalk::documents
