#include "core/data/design/design.h"

#include <QTest>

#include <rapidcheck.h>

#include "core/data/tables/table.h"
#include "support/checks.h"

using namespace credence;

namespace {

const std::string sixRows = "y,x,z,f,g\n1,2,3,b,u\n2,3,5,a,v\n3,5,7,c,u\n4,7,1,a,u\n5,4,2,b,v\n6,6,8,c,v\n";

Design designFor(const std::string& formula, const std::string& text = sixRows) {
    return {std::make_shared<Dataset>(selectData(parseTable(text, "t.csv"), {}, schema::records).data), formula};
}

std::string namesFor(const std::string& formula) {
    return joined(namesOf(designFor(formula).columns), " ");
}

/// Terms of the columns x, z, f and g, combined in any way.
std::string randomTerms(int depth) {
    if (depth == 0 || *rc::gen::inRange(0, 3) == 0) {
        return *rc::gen::element<std::string>("x", "z", "f", "g", "log(x)", "`z`");
    }
    const std::string left = randomTerms(depth - 1);
    const std::string sign = *rc::gen::element<std::string>(" + ", ":", " * ", "/");
    return "(" + left + sign + randomTerms(depth - 1) + ")";
}

/// Random terms can hold an x:x, which R reads as x.
std::string asInR(const std::string& formula) {
    return withoutSelfInteractions(formula, *designFor("y ~ 1").data);
}

std::set<std::set<std::string>> termsOf(const std::string& right) {
    const ModelFormula formula = designFor(asInR("y ~ " + right)).formula;
    std::set<std::set<std::string>> all;
    for (const ModelTerm& term : formula.fixed.terms) {
        const auto names = transformed(term, [&](std::size_t variable) { return formula.variables[variable].name; });
        all.emplace(names.begin(), names.end());
    }
    return all;
}

}  // namespace

class DesignTest : public Test {
    Q_OBJECT

private slots:
    /// What predict() gives in R for x = −1, 1.1, 4 and 12, row by row. The first and the last are beyond the data.
    void smoothBasesAreThoseOfRForNewRowsToo() {
        const std::string table = "x,y\n0.3,1\n1.1,2\n1.7,4\n2.2,3\n2.9,5\n3.4,4\n4.8,7\n5.5,6\n7.1,8\n9.6,9\n";
        const std::map<std::string, Numbers> cases{
            {"poly(x,3)",
             {-0.5579797018, 1.043308998, -1.96263529, -0.3168773615, 0.2201359436, 0.001680083416, 0.01607348935,
              -0.3216099261, 0.1270809208, 0.9345585953, 1.762227356, 3.886614936}},
            {"bs(x, df=5)", {-4.562698878,
                             0.8129560902,
                             -0.02763000692,
                             0,
                             0,
                             0.6262117179,
                             0.1732976345,
                             0.00643903666,
                             0,
                             0,
                             0.009724596391,
                             0.5127869971,
                             0.4365264466,
                             0.04096195988,
                             0,
                             0,
                             -0.04184829991,
                             0.6620090012,
                             -2.995160701,
                             3.375}},
            {"bs(x, knots = c(2, 5), degree = 1)",
             {-0.7647058824, 0, 0, 0.4705882353, 0, 0, 0.3333333333, 0.6666666667, 0, 0, -0.5217391304, 1.52173913}},
            {"ns(x, df = 4)",
             {0, 0.2720965744, -0.6826282479, 0.4105316736, 0.02344332408, -0.1520693861, 0.3815074071, -0.2294380211,
              0.686867084, 0.2030961184, 0.1132555146, -0.06403001356, 0, -0.8646684248, 0.4850453464, 1.379623078}},
            {"ns(x, 1)", {-0.112077295, 0.06897064307, 0.3189892242, 1.008695655}}};
        for (const auto& [term, expected] : cases) {
            const Design design = designFor("y ~ 0 + " + term, table);
            Numbers found;
            for (const double x : {-1.0, 1.1, 4.0, 12.0}) {
                const Numbers values = design.valuesAt({x, 0});
                append(found, transformed(design.columns,
                                          [&](const DesignColumn& column) { return column.at(values.data()); }));
            }
            QVERIFY2(near(found, expected, 1e-8), term.c_str());
        }
        QCOMPARE(
            namesFor("y ~ poly(x,2):g + relevel(f,ref='b')"),
            R"((Intercept) relevel(f, ref = "b")a relevel(f, ref = "b")c poly(x, 2)1:gu poly(x, 2)2:gu poly(x, 2)1:gv poly(x, 2)2:gv)");
    }

    /// The names, and the last row, that model.matrix gives in R 4.6.
    void columnsAreThoseOfR() {
        const std::vector<std::tuple<std::string, std::string, Numbers>> cases{
            {"y ~ x*f", "(Intercept) x fb fc x:fb x:fc", {1, 6, 0, 1, 0, 6}},
            {"y ~ f:x", "(Intercept) fa:x fb:x fc:x", {1, 0, 0, 6}},
            {"y ~ 0 + f + g", "fa fb fc gv", {0, 0, 1, 1}},
            {"y ~ x:z + g + x", "(Intercept) gv x x:z", {1, 1, 6, 48}},
            {"y ~ f:g", "(Intercept) fa:gu fb:gu fc:gu fa:gv fb:gv fc:gv", {1, 0, 0, 0, 0, 0, 1}},
            {"y ~ f/x", "(Intercept) fb fc fa:x fb:x fc:x", {1, 0, 1, 0, 0, 6}},
            {"y ~ (x + z + g)^2 - x:z", "(Intercept) x z gv x:gv z:gv", {1, 6, 8, 1, 6, 8}},
            {"y ~ . - f", "(Intercept) x z gv", {1, 6, 8, 1}},
            {"y ~ x + f:g - 1", "x fa:gu fb:gu fc:gu fa:gv fb:gv fc:gv", {6, 0, 0, 0, 0, 0, 1}},
            {"y ~ 0 + f:x + g", "gu gv fa:x fb:x fc:x", {0, 1, 0, 0, 6}},
            {"y ~ 0 + f:x + g:x", "fa:x fb:x fc:x x:gv", {0, 0, 6, 6}},
            {"y ~ g*f", "(Intercept) gv fb fc gv:fb gv:fc", {1, 1, 0, 1, 0, 1}},
            {"y ~ log(x) + I(z^2)", "(Intercept) log(x) I(z^2)", {1, 1.791759469, 64}},
            {"y ~ x:f + x:g", "(Intercept) x:fa x:fb x:fc x:gv", {1, 0, 0, 6, 6}},
            {"y ~ scale(x) + offset(z)", "(Intercept) scale(x)", {1, 0.8017837257}}};
        for (const auto& [formula, names, last] : cases) {
            const Design design = designFor(formula);
            QCOMPARE(namesFor(formula), names);
            QVERIFY(near(
                transformed(design.columns, [&](const DesignColumn& column) { return column.at(design.valuesOf(5)); }),
                last, 1e-9));
        }
    }

    void aComparisonIsAFactorAsInR() {
        QCOMPARE(namesFor("y ~ I(x > 3)"), "(Intercept) I(x > 3)TRUE");
        QCOMPARE(namesFor("y ~ z:I((x > 3))"), "(Intercept) z:I((x > 3))FALSE z:I((x > 3))TRUE");
        QCOMPARE(namesFor("y ~ 0 + factor(x > 3 && z < 6)"), "factor(x > 3 && z < 6)FALSE factor(x > 3 && z < 6)TRUE");
        QCOMPARE(namesFor("y ~ I((x > 3) * z) + I(x > 3 ? z : 0)"), "(Intercept) I((x > 3) * z) I(x > 3 ? z : 0)");
        QCOMPARE(designFor("I(y > 4) ~ x").variable(0), (Numbers{0, 0, 0, 0, 1, 1}));
    }

    void scaleCountsRowsThatTheModelLeavesOut() {
        // The x are 1, 2, 3 and 10, with a mean of 4 and a variance of 50/3.
        const Design design = designFor("y ~ scale(x)", "x,y\n1,5\n2,6\nNA,1\n3,8\n10,NA\n");
        const double sd = std::sqrt(50.0 / 3);
        QVERIFY(near(design.variable(1), {-3 / sd, -2 / sd, -1 / sd}, 1e-12));
    }

    void aTermCrossedWithItselfCanBeRewritten() {
        const Dataset data = *designFor("y ~ x").data;
        QCOMPARE(withoutSelfInteractions("y~x:x+z*z+f:g+I(x*x)", data), "y~x+z+f:g+I(x*x)");
        QCOMPARE(withoutSelfInteractions("y~x*x:x:x", data), "y~x");
        QCOMPARE(withoutSelfInteractions("y ~ x:x +", data), "y ~ x:x +");
    }

    void groupsNestCrossAndVaryApart() {
        const auto groupsFor = [](const std::string& right) {
            return joined(transformed(designFor("y ~ " + right).groups,
                                      [](const GroupDesign& group) {
                                          return fmt::format("{}|{}:{}", joined(namesOf(group.columns), ","),
                                                             group.name, group.levels.size());
                                      }),
                          " ");
        };
        QCOMPARE(groupsFor("(x | f) + (1 | g)"), "(Intercept),x|f:3 (Intercept)|g:2");
        QCOMPARE(groupsFor("(1 | f/g)"), "(Intercept)|f:3 (Intercept)|f:g:6");
        QCOMPARE(groupsFor("(1 + x || f)"), "(Intercept)|f:3 x|f:3");
        QCOMPARE(groupsFor("(f || g)"), "(Intercept)|g:2 fb|g:2 fc|g:2");
        QCOMPARE(groupsFor("(0 + g || f)"), "gu|f:3 gv|f:3");
        QCOMPARE(groupsFor("(0 + g | z)"), "gu,gv|z:6");
    }

    void termsObeyTheAlgebraOfFormulas() {
        QVERIFY(rc::check([] {
            const std::string a = randomTerms(1);
            const std::string b = randomTerms(1);
            const std::string c = randomTerms(1);
            RC_ASSERT(termsOf(a + "*" + b) == termsOf(fmt::format("{0} + {1} + {1}:{0}", a, b)));
            RC_ASSERT(termsOf(fmt::format("{}:({} + {})", a, b, c)) ==
                      termsOf(fmt::format("{0}:{1} + {0}:{2}", a, b, c)));
            RC_ASSERT(termsOf(a + " + " + b + " - " + b) == termsOf(a + " - " + b));
            RC_ASSERT(namesFor(asInR("y~" + replaced(a, " ", ""))) == namesFor(asInR("y  ~\n1 + " + a + " + " + a)));
        }));
    }

    void anyTextIsAModelOrAOneLineError() {
        QVERIFY(rc::check([] {
            for (int round = 0; round < 30; ++round) {
                const auto words = *rc::gen::resize(
                    8, rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(
                           splitList("x f y 0 1 . + - * : / ^2 | ( ) ` ~ log( I( factor( scale( offset( é \\", ' '))));
                const QString error =
                    errorFrom([&] { RC_ASSERT(!designFor("y ~ " + joined(words, " ")).columns.empty()); });
                RC_ASSERT(!error.contains('\n'));
            }
        }));
    }

    void anyNameCanBeSpelled() {
        QVERIFY(rc::check([] {
            const auto name =
                *rc::gen::nonEmpty(rc::gen::container<std::string>(rc::gen::elementOf(std::string("a1. `\\+|~_"))));
            const Dataset data{.inputs = {{name, {1, 2}}}, .target = {"y", {3, 4}}};
            RC_ASSERT(Design(std::make_shared<Dataset>(data), "y ~ " + spelledInFormula(name)).columns.back().name ==
                      name);
        }));
    }

    void aFaultIsNamedAndPointedAt() {
        for (const auto& [formula, words] : {std::pair{"y ~ x + * z", "x + ▸* z"},
                                             {"y ~ (x + z", "z▸"},
                                             {"y ~ x z", "x ▸z"},
                                             {"y ~ loess(x, 2)", "▸loess"},
                                             {"y ~ x +", "+▸"},
                                             {"y x", "~"},
                                             {"y ~ x^2", "I(x^2)"},
                                             {"y ~ x + x:x", "I(x^2)"},
                                             {"y ~ x * x", "I(x^2)"},
                                             {"y ~ log(f)", "'f' is text"},
                                             {"y ~ y", "both sides"},
                                             {"y ~ log(x - 2)", "Row 1"},
                                             {"f ~ x", "third label"},
                                             {"y ~ x * (1 | f)", "only be added"}}) {
            const QString error = errorFrom([&, text = formula] { designFor(text); });
            QVERIFY2(error.contains(words), qPrintable(formula + error));
        }
        QVERIFY(errorFrom([] { designFor("y ~ hieght", "height,y\n1,2\n3,4\n"); }).contains("Did you mean 'height'"));
    }

    void onlyAGapInAUsedColumnCostsItsRow() {
        const std::string text = "y,x,f\n1,NA,a\n2,3,\n3,5,b\n4,7,c\n";
        QCOMPARE(designFor("y ~ 1", text).rows.size(), 4U);
        QCOMPARE(designFor("y ~ f", text).rows, (std::vector<std::size_t>{0, 2, 3}));
        const Design both = designFor("y ~ x + f", text);
        QCOMPARE(joined(namesOf(both.columns), " "), "(Intercept) x fc");
        QVERIFY(QString::fromStdString(both.notices.at(0)).contains("2 rows with a missing value, in "));
    }
};

QTEST_APPLESS_MAIN(DesignTest)
#include "design_test.moc"
