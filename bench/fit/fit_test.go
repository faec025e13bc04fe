package main

import (
	"io"
	"strings"
	"testing"

	"github.com/darn/darn/bench/similo"
	"github.com/darn/darn/internal/match"
)

func TestTrainFollowsTheData(t *testing.T) {
	s := sample{right: []int{0}, withIt: []match.Vector{{match.SameSize: 1}, {match.ClassOverlap: 1}}}
	weights := train([]sample{s, s, s, s})
	if weights[match.SameSize] <= prior[match.SameSize] || weights[match.SameField] != prior[match.SameField] {
		t.Errorf("want the telling feature raised and the unseen one left alone, got %v", weights)
	}
}

func TestWithoutMovesLaterSiblingsUp(t *testing.T) {
	rest := without([]similo.Element{
		{XPath: "/ul[1]/li[1]", X: 0}, {XPath: "/ul[1]/li[2]", X: 50}, {XPath: "/ul[1]/li[3]", X: 90},
		{XPath: "/ul[1]/li[3]/a[1]", IDXPath: "//*[@id='m']/li[3]/a[1]", X: 95},
	}, []int{1})
	if len(rest) != 3 || rest[0].X != 0 || rest[2].XPath != "/ul[1]/li[2]/a[1]" || rest[2].IDXPath != "//*[@id='m']/li[2]/a[1]" || rest[2].X != 55 {
		t.Errorf("got %+v", rest)
	}
}

func TestRunNamesAnEmptyFolder(t *testing.T) {
	dir := t.TempDir()
	if err := run(io.Discard, dir, false); err == nil || !strings.Contains(err.Error(), dir) {
		t.Errorf("want an error that names %s, got %v", dir, err)
	}
}
