#include "app/studio/debug/entity_pane.h"
#include "tests/inspect/run.h"
#include "widgets/inspect/entity_model.h"
#include "widgets/theme/theme.h"

#include <QAction>
#include <QCheckBox>
#include <QClipboard>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QScrollBar>

namespace seedscope::test {

class EntityTest : public QObject {
    Q_OBJECT

    std::unique_ptr<EntityPane> pane_;
    Table* list_ = nullptr;
    Table* fields_ = nullptr;
    std::optional<EntityKey> chosen_;

    /// Bat 2 is off, rat 3 has other props, 10 is missing, 11 a ghost, and the boss is withheld.
    static ScenePointer faulty() {
        const Run run{
            stillPeer("server", "server",
                      "{'id':1,'p':[0.1234567890123,-1e-7],'kind':'player','v':[1,0],'r':3.14,"
                      "'shapes':[{'box':[1,2]}],'props':{'hp':30}},"
                      "{'id':2,'p':[5,0],'kind':'bat','v':[0,2],'shapes':[{'circle':0.5}]},"
                      "{'id':3,'p':[9,0],'kind':'rat','props':{'hp':5,'mood':'calm'}},"
                      "{'id':10,'p':[3,3],'kind':'rat'},{'id':'boss','p':[7,7],'kind':'ogre'}") +
                messageLine("relevant", 0, ",'client':'p1','ids':[1,2,3,10]"),
            stillPeer("client", "p1",
                      "{'id':1,'p':[0.123,0],'mode':'predicted','v':[1.001,0],'r':-3.14,"
                      "'props':{'hp':30.0}},"
                      "{'id':2,'p':[5,4],'kind':'bat','v':[0,3],'shapes':[{'circle':0.75}]},"
                      "{'id':3,'p':[9,0],'props':{'hp':4,'mood':'calm'}},"
                      "{'id':11,'p':[1,1],'kind':'rat'}") +
                messageLine("correction", 0.5, ",'id':1,'from':[3,4],'to':[0,0]")};
        return run.at(2, {.selected = 1});
    }

    /// Entities from `first` up to 10,000, on a server alone.
    static ScenePointer crowd(EntityKey first) {
        Scene scene{.peers = {{"server", {.isServer = true}}}};
        for (EntityKey key = first; key < 10'000; ++key) {
            scene.peers[0].entities.push_back({std::make_shared<Traits>(Traits{{key}})});
        }
        return std::make_shared<Scene>(std::move(scene));
    }

    [[nodiscard]] QStringList ids() const { return columnOf(*list_->model(), 0); }
    [[nodiscard]] QStringList field(const char* name) const {
        return rowCalled(*fields_->model(), name);
    }

    void clickHeading(int column) const {
        QHeaderView* header = list_->horizontalHeader();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                          {header->sectionViewportPosition(column) + 20, 10});
    }

    static void click(const Table& table, int row, int column = 0) {
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          table.visualRect(table.model()->index(row, column)).center());
    }

private slots:
    void initTestCase() { applyTheme(ThemeKind::Dark); }

    void init() {
        pane_ = std::make_unique<EntityPane>();
        list_ = pane_->findChild<Table*>("entities");
        fields_ = pane_->findChild<Table*>("fields");
        chosen_.reset();
        connect(pane_.get(), &EntityPane::entityChosen, this, [this](auto key) { chosen_ = key; });
        open(*pane_, {360, 800});
    }

    void cleanup() { pane_.reset(); }

    void theTableHasEveryPeersEntitiesAndSorts() {
        pane_->showScene(faulty());
        QCOMPARE(ids(), QStringList({"1", "2", "3", "10", "11", "boss"}));
        const QStringList peers = columnOf(*list_->model(), EntityModel::PeersColumn);
        QCOMPARE(peers.mid(2),
                 QStringList({"server: yes, p1: yes", "server: yes, p1: missing",
                              "server: no, p1: ghost", "server: yes, p1: not relevant"}));
        QCOMPARE(columnOf(*list_->model(), EntityModel::ModeColumn).first(), "predicted");
        clickHeading(EntityModel::KindColumn);
        QCOMPARE(ids(), QStringList({"2", "boss", "1", "3", "10", "11"}));
        clickHeading(EntityModel::ErrorColumn); // The largest comes first.
        QCOMPARE(ids(), QStringList({"11", "10", "2", "3", "1", "boss"}));
        QCOMPARE(columnOf(*list_->model(), EntityModel::ErrorColumn),
                 QStringList({"≠ ghost", "≠ missing", "≠ 4.000", "≠ props", "0.000", ""}));
    }

    void idsThatAreWordsSortByTheirNumbers() {
        const Run run{stillPeer("server", "s",
                                "{'id':'wolf_2','p':[0,0]},{'id':'guard_10','p':[0,0]},{'id':'"
                                "guard_9','p':[0,0]},{'id':40,'p':[0,0]}")};
        pane_->showScene(run.at(1));
        QCOMPARE(ids(), QStringList({"40", "guard_9", "guard_10", "wolf_2"}));
    }

    void filtersByWordsAndByDifference() {
        pane_->showScene(faulty());
        auto* filter = pane_->findChild<QLineEdit*>();
        QTest::keyClicks(filter, "RAT 1");
        QCOMPARE(ids(), QStringList({"10", "11"}));
        filter->setText("pred");
        QCOMPARE(ids(), QStringList({"1"}));
        filter->clear();
        pane_->findChild<QCheckBox*>()->click();
        QCOMPARE(ids(), QStringList({"2", "3", "10", "11"}));
        VERIFY_CONTAINS(pane_->findChild<QLabel*>("entities.count")->text(), "4 of 6 entities");
    }

    void theSelectionStaysPutWhileRowsComeAndGo() {
        pane_->showScene(crowd(0));
        pane_->select(5'000);
        const int place = list_->visualRect(list_->currentIndex()).y();
        QVERIFY(place > 0 && place < list_->viewport()->height());
        for (const EntityKey first : {700, 20, 4'000}) {
            pane_->showScene(crowd(first));
            QTRY_COMPARE(list_->model()->rowCount(), 10'000 - static_cast<int>(first));
            QCOMPARE(list_->currentIndex().data().toString(), "5000");
            QCOMPARE(list_->visualRect(list_->currentIndex()).y(), place);
        }
        pane_->showScene(crowd(6'000));
        QTRY_VERIFY(!list_->selectionModel()->hasSelection());
        pane_->showScene(crowd(0));
        QTRY_COMPARE(list_->currentIndex().data().toString(), "5000");
        QVERIFY(!chosen_);
    }

    void clicksAndKeysChoose() {
        pane_->showScene(faulty());
        click(*list_, 1);
        QCOMPARE(chosen_, 2);
        QTest::keyClick(list_, Qt::Key_Down);
        QCOMPARE(chosen_, 3);
        QCOMPARE(pane_->findChild<QLabel*>("fields.title")->text(), "rat 3");
        std::optional<EntityKey> followed;
        connect(pane_.get(), &EntityPane::followWanted, this, [&](auto key) { followed = key; });
        QTest::keyClick(list_, Qt::Key_Return);
        QCOMPARE(followed, 3);
    }

    void valuesAreAsSentAndRoundingIsNoDifference() {
        pane_->showScene(faulty());
        pane_->select(1);
        QCOMPARE(field("Position x"), QStringList({"0.1234567890123", "0.123"}));
        QCOMPARE(field("Position y"), QStringList({"-1e-07", "0"}));
        QCOMPARE(field("Velocity x"), QStringList({"1", "1.001"}));
        QCOMPARE(field("Rotation"), QStringList({"3.14", "-3.14"}));
        QCOMPARE(field("Shape"), QStringList({"box 1 × 2", ""}));
        QCOMPARE(field("Tick"), QStringList({"8", "8"}));
        QCOMPARE(field("Corrected"), QStringList({"", "1.50 s ago"}));
        QCOMPARE(field("by"), QStringList({"", "5"}));
        QVERIFY(field("Position z").empty() &&
                !columnOf(*fields_->model(), 1).join("").contains("≠"));
    }

    void eachDifferenceIsMarkedInItsField() {
        pane_->showScene(faulty());
        pane_->select(2);
        QCOMPARE(field("Position x"), QStringList({"5", "5"}));
        QCOMPARE(field("Position y"), QStringList({"0", "≠ 4"}));
        QCOMPARE(field("Velocity y"), QStringList({"2", "≠ 3"}));
        QCOMPARE(field("Shape"), QStringList({"circle 0.5", "≠ circle 0.75"}));
        pane_->select(3);
        QCOMPARE(field("props.hp"), QStringList({"5", "≠ 4"}));
        QCOMPARE(field("props.mood"), QStringList({"\"calm\"", "\"calm\""}));
        pane_->select(10);
        QCOMPARE(field("Has it"), QStringList({"yes", "≠ missing"}));
        click(*list_, 5);
        QCOMPARE(field("Has it"), QStringList({"yes", "not relevant"}));
        QCOMPARE(field("Relevant"), QStringList({"", "no"}));
    }

    void ofManyClientsThoseThatDifferComeFirst() {
        const std::string right = "{'id':1,'p':[0,0]}";
        const Run run{stillPeer("server", "s", right), stillPeer("client", "a", right),
                      stillPeer("client", "b", right),
                      stillPeer("client", "c", "{'id':1,'p':[7,0]}")};
        pane_->showScene(run.at(1));
        pane_->select(1);
        QCOMPARE(fields_->model()->headerData(1, Qt::Horizontal), "c");
        QCOMPARE(field("Position x"), QStringList({"0", "≠ 7", "0", "0"}));
    }

    void aPositionBetweenFramesSaysSo() {
        const Run run{helloLine("server", "s") + frameLine(0, "{\"id\":1,\"p\":[0,0]}") +
                      frameLine(1, "{\"id\":1,\"p\":[4,0]}")};
        pane_->showScene(run.at(0.25));
        pane_->select(1);
        QCOMPARE(field("Position x"), QStringList({"1"}));
        QCOMPARE(field("Frame's p"), QStringList({"0, 0"}));
        const auto italic = [&](int row) {
            return fields_->model()->index(row, 0).data(Qt::FontRole).value<QFont>().italic();
        };
        QVERIFY(italic(1) && !italic(2)); // It moves along x alone.
    }

    void valuesCopyWithoutTheirMarks() {
        pane_->showScene(faulty());
        pane_->select(2);
        int row = 0;
        while (fields_->model()->headerData(row, Qt::Vertical) != "Position y") {
            ++row;
        }
        click(*fields_, row, 0);
        QTest::keyClick(fields_, Qt::Key_Right, Qt::ShiftModifier);
        QTest::keySequence(fields_, QKeySequence::Copy);
        QCOMPARE(QApplication::clipboard()->text(), "0\t4");
        pane_->findChild<QAction*>("fields.copy")->trigger();
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "bat 2\tserver\tp1\n");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "\nVelocity y\t2\t3\n");
    }

    void aPeersWordsStayText() {
        const Run run{stillPeer("server", "<i>s&s",
                                "{'id':'<b>','p':[0,0],'kind':'<u>%1','props':{'<s>':'<hr>'}}")};
        pane_->showScene(run.at(1));
        click(*list_, 0);
        const auto* title = pane_->findChild<QLabel*>("fields.title");
        QCOMPARE(title->text(), "<u>%1 <b>");
        QCOMPARE(title->textFormat(), Qt::PlainText);
        QCOMPARE(field("props.<s>"), QStringList({"\"<hr>\""}));
        QStringList tips;
        for (const QAbstractItemModel* model : {list_->model(), fields_->model()}) {
            for (const Cell at : CellRange{{model->columnCount(), model->rowCount()}}) {
                tips << model->index(at.y, at.x).data(Qt::ToolTipRole).toString()
                     << model->headerData(at.x, Qt::Horizontal, Qt::ToolTipRole).toString()
                     << model->headerData(at.y, Qt::Vertical, Qt::ToolTipRole).toString();
            }
        }
        VERIFY_CONTAINS(tips.join(""), "&lt;hr&gt;");
        QVERIFY(!tips.join("").contains(QRegularExpression("<([bisu]|hr)>")));
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(entity_test, seedscope::test::EntityTest)
#include "entity_test.moc"
