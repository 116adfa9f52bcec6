#include <sys/resource.h>

#include <csignal>

#include "tests/server/store/store_story.hpp"

namespace ilk::test {
namespace {

/// While it lasts, no file of this process can be written.
class FullDisk {
public:
    FullDisk() {
        std::ignore = std::signal(SIGXFSZ, SIG_IGN);
        getrlimit(RLIMIT_FSIZE, &usual_);
        const rlimit none{0, usual_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &none);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk() { setrlimit(RLIMIT_FSIZE, &usual_); }

private:
    rlimit usual_{};
};

std::map<std::string, std::string> files_in(const std::filesystem::path& folder) {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::directory_iterator{folder}) {
        files[entry.path().filename()] = bytes_in(entry.path());
    }
    return files;
}

std::string refusal_of(const std::filesystem::path& folder) {
    try {
        const Database database{folder};
        return "";
    } catch (const FileError& error) {
        return error.what();
    }
}

void overwrite_at(const std::filesystem::path& file, std::size_t place, std::string_view bytes) {
    std::fstream stream{file, std::ios::binary | std::ios::in | std::ios::out};
    stream.seekp(static_cast<std::streamoff>(place)) << bytes;
}

}  // namespace

TEST_CASE("a full disk acknowledges nothing and refuses uses, until there is room again") {
    const Folder folder;
    {
        Run run{folder, bank};
        WireClient& ana = run.join("ana");
        run.wait(1.1F);
        std::string command_error;
        {
            const FullDisk full;
            ana.use(run.id_of("bar"));
            run.tick(5);
            ana.use(run.id_of("lamp"));
            command_error = run.command({.verb = Verb::Give, .player = {.name = "ana"}, .name = "pass"});
            run.wait(2);
        }
        REQUIRE(ana.verdicts().size() == 1);
        CHECK(ana.verdicts()[0].request == 2);
        CHECK(ana.verdicts()[0].outcome == Outcome::Interrupted);
        CHECK(ana.verdicts()[0].why.fail == "storage");
        CHECK(run.state("lamp") == "off");
        CHECK(mentions(command_error, "not saved yet"));
        CHECK(mentions(run.disk.warnings, "File too large); uses are refused"));

        run.wait(1.5F);
        REQUIRE(ana.verdicts().size() == 2);
        CHECK(ana.verdicts()[1].outcome == Outcome::Committed);
        CHECK(run.use(ana, "lamp").outcome == Outcome::Committed);
        CHECK(mentions(run.disk.warnings, "works again"));
    }
    Run run{folder, bank};
    run.join("ana");
    CHECK(run.entity("ana").items == Table{{"gold", 1}, {"pass", 1}});
    CHECK(run.state("lamp") == "on");
}

TEST_CASE("a use that waits for a disk that stays full is answered all the same, and once") {
    const Folder folder;
    Run run{folder, bank};
    WireClient& ana = run.join("ana");
    run.wait(1.1F);
    {
        const FullDisk full;
        ana.use(run.id_of("bar"));
        run.wait(5.5F);
    }
    REQUIRE(ana.verdicts().size() == 1);
    CHECK(ana.verdicts()[0].outcome == Outcome::Interrupted);
    CHECK(ana.verdicts()[0].why.fail == "unsaved");

    run.wait(2);
    CHECK(ana.verdicts().size() == 1);
    CHECK(run.entity("ana").items == Table{{"gold", 1}});
}

TEST_CASE("a disk that does not answer for ten seconds stops uses too") {
    const Folder folder;
    Run run{folder, bank};
    WireClient& ana = run.join("ana");
    run.disk.is_stuck = true;
    ana.use(run.id_of("bar"));
    run.wait(10.5F);
    CHECK(run.use(ana, "lamp").why.fail == "storage");

    run.disk.is_stuck = false;
    run.tick(5);
    CHECK(ana.verdicts().back().outcome == Outcome::Committed);
}

TEST_CASE("a second server on a folder is refused until the first has gone") {
    const Folder folder;
    {
        const Database first{folder.data()};
        CHECK(mentions(refusal_of(folder.data()), "another server is using this folder"));
    }
    CHECK(refusal_of(folder.data()) == "");
    CHECK(mentions(refusal_of(folder.save()), "cannot save there"));
}

TEST_CASE("a damaged, foreign or newer save is refused, and left as it is") {
    const Folder folder;
    {
        Run run{folder, bank};
        run.use(run.join("ana"), "bar");
        run.stop();
    }
    constexpr std::size_t page = 4096;
    std::string cause;
    SUBCASE("not a database") {
        std::ofstream{folder.save()} << "Dear diary, today I kept my notes in the wrong file.";
        cause = "not a database";
    }
    SUBCASE("another program's") {
        Sqlite{folder.save()}.run("PRAGMA application_id = 7");
        cause = "not an Interlock save";
    }
    SUBCASE("newer") {
        Sqlite{folder.save()}.run("PRAGMA user_version = 3");
        cause = "format 3, and this one reads format 2";
    }
    SUBCASE("newer, and killed") {
        Sqlite newer{folder.save()};
        newer.tidy_on_close(false);
        newer.run("PRAGMA user_version = 3");
        cause = "format 3";
    }
    SUBCASE("cut short") {
        std::filesystem::resize_file(folder.save(), page + page / 2);
        cause = "malformed";
    }
    SUBCASE("a page overwritten") {
        overwrite_at(folder.save(), page, std::string(100, 'x'));
        cause = "damaged";
    }
    SUBCASE("one letter changed") {
        overwrite_at(folder.save(), bytes_in(folder.save()).find("gold"), "c");
        cause = "room 'main' is damaged";
    }

    // SQLite's index of its log is no part of the save.
    const auto save_files = [&] {
        auto files = files_in(folder.data());
        files.erase("rooms.sqlite-shm");
        return files;
    };
    const auto before = save_files();
    const std::string refusal = refusal_of(folder.data());
    CHECK_MESSAGE(mentions(refusal, cause), refusal);
    CHECK(mentions(refusal, "rooms.sqlite"));
    CHECK((save_files() == before));
}

TEST_CASE("the latest of each row is read, whether it is in the journal or has been folded") {
    const Folder folder;
    const RowKey large{"a", RowKind::Entity, "large"};
    const RowKey doomed{"a", RowKind::Player, "doomed"};
    const RowKey elsewhere{"ab", RowKind::Room, ""};
    Rows expected;
    for (std::uint8_t round = 1; round <= 7; ++round) {
        Database database{folder.data()};
        CHECK((database.read("a") == expected));
        const Rows changes{
            {large, Bytes(1'500'000, round)}, {doomed, Bytes(round % 2, round)}, {elsewhere, {round}}};
        database.write(changes);
        apply_changes(expected, rows_of(changes, "a"));
    }
    CHECK(expected.size() == 2);
    CHECK(std::stoi(Sqlite{folder.save()}.ask("SELECT count(*) FROM journal")) < 4);
}

}  // namespace ilk::test
