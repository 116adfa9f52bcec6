#include <array>
#include <cstdlib>

#include "shared/base/random.hpp"
#include "tests/udp/party.hpp"
#include "tools/replay/replay.hpp"

namespace ilk {
namespace {

constexpr int bars_of_gold = 3;

/// Each use of the mint gives one coin and counts it. A bar is on the shelf, in a pocket, or on its way back.
const std::string bourse = R"(
[[entity]]
class = "spawn"

[[entity]]
name = "mint"
class = "prop"
at = [1, 0, 1.2]
side = [{ capacity = 16, actions = [{ kind = "instant" }] }]
outputs = [
  { on = "OnUseCommitted", target = "!activator", input = "GiveItem", parameter = "coin" },
  { on = "OnUseCommitted", target = "minted", input = "Add", parameter = 1 },
]

[[entity]]
name = "minted"
class = "counter"

[[entity]]
name = "bar"
class = "pickup"
item = "gold"
template = true

[[entity]]
name = "shelf"
class = "relay"
at = [0, 1, 1.2]
outputs = [
  { on = "OnSpawn", target = "!self", input = "SpawnTemplate", parameter = "bar" },
  { on = "OnSpawn", target = "!self", input = "SpawnTemplate", parameter = "bar" },
  { on = "OnSpawn", target = "!self", input = "SpawnTemplate", parameter = "bar" },
]

[[entity]]
name = "slot"
class = "prop"
at = [-1, 0, 1.2]
side = [{ capacity = 16, requires = [{ item = "gold", consume = true }], actions = [{ kind = "instant" }] }]
outputs = [{ on = "OnUseCommitted", target = "shelf", input = "SpawnTemplate", parameter = "bar", delay = 0.2 }]

[[entity]]
name = "bag"
class = "carryable"
at = [0, -1, 1.2]

[[entity]]
name = "horn"
class = "switch"
momentary = true
at = [1, 1, 1.2]
)";

struct Trader {
    std::string room;
    std::string name;
    int coins = 0;  ///< At the last audit.

    // Since then:
    Guest* game = nullptr;
    std::vector<std::uint32_t> mintings;
    std::uint32_t latest = 0;

    void act(Random& random) {
        constexpr std::array targets{"mint", "mint", "mint", "bar", "bar", "slot", "bag", "horn"};
        const bool is_waiting = latest != 0 && !game->verdicts.contains(latest);
        const std::string target = targets.at(random.below(targets.size()));
        if ((is_waiting && !random.chance(0.2F)) || game->client.find(target) == interlock::Entity::None)
            return;
        latest = game->use(target);
        if (target == "mint") mintings.push_back(latest);
    }

    [[nodiscard]] int acknowledged() const {
        return static_cast<int>(std::ranges::count_if(mintings, [&](std::uint32_t request) {
            const auto verdict = game->verdicts.find(request);
            return verdict != game->verdicts.end() &&
                   verdict->second.outcome == interlock::Outcome::Committed;
        }));
    }
};

using Traders = std::vector<Trader>;

int total_of(const Traders& traders, const std::string& item) {
    int total = 0;
    for (const Trader& trader : traders) {
        total += trader.game->client.item_count(item);
    }
    return total;
}

void audit(Party& party, const Traders& traders) {
    const interlock::Client& view = traders.front().game->client;
    CHECK(total_of(traders, "coin") == view.variable(view.find("minted"), "value").number());
    CHECK(traders.front().game->state_of("horn") == "off");
    CHECK(traders.front().game->state_of("bag") == "resting");

    const auto bars = [&] {
        return static_cast<int>(view.find_all("bar").size()) + total_of(traders, "gold");
    };
    party.until([&] { return bars() >= bars_of_gold; }, 20);
    REQUIRE(bars() == bars_of_gold);
}

}  // namespace

// CRASH_ROUNDS=200 makes a long run of it.
TEST_CASE("a server that is killed under load loses no acknowledged commit, and duplicates no item" *
          doctest::test_suite("crash")) {
    const char* wanted = std::getenv("CRASH_ROUNDS");
    const int rounds = wanted ? std::stoi(wanted) : 4;
    ServerProcess server{{.world = bourse, .flags = {"--data", "data", "--record", "recordings"}}};
    std::array<Traders, 2> rooms;
    std::vector<Trader*> traders;
    for (std::size_t index = 0; index < rooms.size(); ++index) {
        for (const char* name : {"ana", "ben", "cy", "di", "ed", "flo"}) {
            rooms.at(index).push_back({"room " + std::to_string(index), name});
        }
        for (Trader& trader : rooms.at(index)) {
            traders.push_back(&trader);
        }
    }

    Random random{7};
    std::map<const Trader*, std::pair<int, int>> least_and_most;
    int acknowledged = 0;
    for (int round = 0;; ++round) {
        CAPTURE(round);
        Party party;
        for (Trader* trader : traders) {
            *trader = {trader->room, trader->name};
            trader->game =
                &party.arrive({.server = server.address(), .room = trader->room, .name = trader->name});
        }
        REQUIRE(party.until([&] { return std::ranges::all_of(traders, &Guest::is_in, &Trader::game); }));
        for (Trader* trader : traders) {
            trader->coins = trader->game->client.item_count("coin");
            CHECK(trader->coins >= least_and_most[trader].first);
            CHECK(trader->coins <= least_and_most[trader].second);
        }
        for (const Traders& room : rooms) {
            audit(party, room);
        }
        if (round == rounds) break;

        std::size_t frames_left = 1 + random.below(40);
        REQUIRE(party.until([&] {
            for (Trader* trader : traders) {
                trader->act(random);
            }
            return traders.front()->acknowledged() > 0 && --frames_left == 0;
        }));
        std::this_thread::sleep_for(std::chrono::microseconds{random.below(5000)});
        server.crash_and_restart();
        // What was on its way counts as acknowledged too.
        party.pass(0.03);
        for (const Trader* trader : traders) {
            least_and_most[trader] = {trader->coins + trader->acknowledged(),
                                      trader->coins + static_cast<int>(trader->mintings.size())};
            acknowledged += trader->acknowledged();
        }
    }
    CHECK(server.stop() == 0);

    int verified = 0;
    for (const auto& file : std::filesystem::directory_iterator{server.folder() / "recordings"}) {
        std::ostringstream out;
        CHECK_MESSAGE(replay({file.path(), true}, out) == 0, out.str());
        ++verified;
    }
    CHECK(verified == 2 * (rounds + 1));
    MESSAGE(rounds, " kills, ", acknowledged, " coins acknowledged, ", verified, " recordings verified");
}

}  // namespace ilk
