#include "server/admin/http/request_body.hpp"

#include <algorithm>

#include "server/world/file_error.hpp"

namespace ilk {
namespace {

constexpr float largest_float = std::numeric_limits<float>::max();

HttpError bad_key(const std::string& key, const std::string& fault) {
    return {http_status::bad_request, in_quotes(key) + ' ' + fault};
}

std::string listed(std::span<const std::string_view> names) {
    std::string text;
    for (const std::string_view name : names) {
        text += (text.empty() ? "" : ", ") + std::string{name};
    }
    return text.empty() ? "none" : text;
}

bool is_within(const Json& json, double least, double most) {
    return json.is_number() && json.get<double>() >= least && json.get<double>() <= most;
}

bool is_float(const Json& json) {
    return is_within(json, -largest_float, largest_float);
}

}  // namespace

RequestBody::RequestBody(const HttpRequest& request, const std::vector<std::string_view>& keys) {
    try {
        if (!request.body.empty()) json_ = Json::parse(request.body);
    } catch (const Json::exception& error) {
        const std::string cause = error.what();
        throw HttpError{http_status::bad_request,
                        "the body is not JSON:" + cause.substr(cause.find(']') + 1)};
    }
    if (!json_.is_object()) throw HttpError{http_status::bad_request, "the body must be a JSON object"};
    allow_only(keys, "this route");
}

void RequestBody::allow_only(std::span<const std::string_view> keys, std::string_view taker) const {
    for (const auto& [key, value] : json_.get_ref<const Json::object_t&>()) {
        if (std::ranges::find(keys, key) == keys.end()) {
            throw bad_key(key, "is not a key of " + std::string{taker} + ", which takes " + listed(keys));
        }
    }
}

const Json* RequestBody::find(const std::string& key) const {
    const auto found = json_.find(key);
    return found == json_.end() || found->is_null() ? nullptr : &*found;
}

std::string RequestBody::text(const std::string& key, std::string_view otherwise) const {
    const Json* json = find(key);
    if (json && !json->is_string()) throw bad_key(key, "must be a string");
    return json && *json != "" ? json->get<std::string>() : std::string{otherwise};
}

std::string RequestBody::required_text(const std::string& key) const {
    std::string found = text(key);
    if (found.empty()) throw bad_key(key, "is missing");
    return found;
}

std::size_t RequestBody::choice(const std::string& key, std::span<const std::string_view> choices,
                                std::string_view otherwise) const {
    const std::string given = text(key, otherwise);
    for (std::size_t index = 0; index < choices.size(); ++index) {
        if (same_name(given, choices[index])) return index;
    }
    throw bad_key(key, "must be one of " + listed(choices));
}

float RequestBody::number(const std::string& key, float otherwise, float least, float most) const {
    const Json* json = find(key);
    if (json && !is_within(*json, least, most)) {
        throw bad_key(key, "must be a number from " + std::to_string(std::lround(least)) + " to " +
                               std::to_string(std::lround(most)));
    }
    return json ? json->get<float>() : otherwise;
}

Vec3 RequestBody::point(const std::string& key) const {
    const Json* json = find(key);
    if (!json) return Vec3{0};
    if (!json->is_array() || json->size() != 3 || !std::all_of(json->begin(), json->end(), is_float)) {
        throw bad_key(key, "must be three numbers");
    }
    return {json->at(0).get<float>(), json->at(1).get<float>(), json->at(2).get<float>()};
}

Value RequestBody::value(const std::string& key) const {
    using Limits = std::numeric_limits<std::int32_t>;
    const Json* json = find(key);
    if (!json) return {};
    if (json->is_boolean()) return json->get<bool>();
    if (json->is_string()) return json->get<std::string>();
    if (json->is_array()) return point(key);
    if (json->is_number_integer() && is_within(*json, Limits::min(), Limits::max()))
        return json->get<std::int32_t>();
    if (is_float(*json)) return json->get<float>();
    throw bad_key(key, "must be true or false, a number that fits a float, a string or three numbers");
}

Value RequestBody::rotation(const std::string& key) const {
    const Json* json = find(key);
    const bool is_quaternion =
        json && json->is_array() && json->size() == 4 && std::all_of(json->begin(), json->end(), is_float);
    if (!is_quaternion) return value(key);
    const auto [x, y, z, w] = json->get<std::array<float, 4>>();
    return Quat{w, x, y, z};
}

Ref RequestBody::ref(const std::string& key) const {
    const Json* json = find(key);
    if (!json || json->is_string()) return {.name = text(key)};
    if (!json->is_number_integer() || !is_within(*json, 1, std::numeric_limits<std::uint32_t>::max())) {
        throw bad_key(key, "must be a name or an id");
    }
    return {.id = json->get<EntityId>()};
}

}  // namespace ilk
