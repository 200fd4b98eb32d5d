package maintext

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/localbrowse/localbrowse/internal/page/internal/dom"
)

const (
	// longestOpening is the size in bytes past which the first post of a forum's thread may well be a guide.
	longestOpening = 1500
	// longestQuestion is the size up to which the asker's post can stand as the heading of its answers.
	longestQuestion = 120
	// answerClass is the one class that is left on each answer.
	answerClass = "answer"
)

// dropQuestion empties the asker's post of a thread but for its headings, since what the asker tried or feared is no
// evidence, and keeps every answer from being taken for clutter. It goes by the page's markup.
func dropQuestion(document *html.Node) {
	question, answers := declaredThread(document)
	if question == nil {
		question, answers = forumThread(document)
	}
	if question == nil {
		return
	}
	isAnswer := map[*html.Node]bool{}
	for _, answer := range answers {
		isAnswer[answer] = true
		if dom.IsBlock(answer) && answer.DataAtom != atom.Li && answer.DataAtom != atom.Td && answer.DataAtom != atom.Tr {
			answer.DataAtom, answer.Data = atom.Div, "div"
		}
		answer.Attr = []html.Attribute{{Key: "class", Val: answerClass}}
		for _, votes := range outermost(answer, func(n *html.Node) bool { return dom.HasClass(n, "votes", "vote-count", "js-vote-count") }) {
			dom.Empty(votes)
		}
		if answer.Parent != question.Parent && answer.Parent != question {
			answer.Parent.Attr = nil
		}
	}
	if len(answers) > 0 && !holds(question, func(n *html.Node) bool { return isAnswer[n] || dom.IsBlock(n) }) &&
		len(dom.Text(question)) <= longestQuestion {
		question.DataAtom, question.Data = atom.H2, "h2"
	}
	if dom.HeadingLevel(question) == 0 {
		keepOnly(question, func(n *html.Node) bool { return isAnswer[n] || dom.HeadingLevel(n) > 0 })
	}
}

// declaredThread finds the one post that a page marks as a question. A page with several is a list of common questions.
func declaredThread(document *html.Node) (question *html.Node, answers []*html.Node) {
	questions := outermost(document, func(n *html.Node) bool {
		return isItem(n, "Question") || dom.IsBlock(n) && n.DataAtom != atom.Body &&
			(dom.Attr(n, "id") == "question" || dom.HasClass(n, "question", "question-post", "original-post"))
	})
	if len(questions) != 1 {
		return nil, nil
	}
	answers = outermost(document, func(n *html.Node) bool {
		return isItem(n, "Answer") || strings.HasSuffix(dom.Attr(n, "itemprop"), "Answer") ||
			dom.IsBlock(n) && (dom.HasClass(n, "answer", "accepted-answer") || dom.HasClass(n, "reply") && holds(n, namesAuthor))
	})
	if len(answers) == 0 && (!titleAsks(document) || !holds(questions[0], namesAuthor)) {
		return nil, nil
	}
	return questions[0], answers
}

// forumThread finds signed posts side by side, of which the first is short and asks something.
func forumThread(document *html.Node) (question *html.Node, answers []*html.Node) {
	posts := outermost(document, func(n *html.Node) bool {
		return dom.IsBlock(n) && n.DataAtom != atom.Body &&
			dom.HasClass(n, "post", "topic-post", "crawler-post", "forum-post", "message", "js-comment-container")
	})
	posts = slices.DeleteFunc(posts, func(post *html.Node) bool { return !holds(post, namesAuthor) })
	if len(posts) < 2 || posts[0].Parent != posts[1].Parent {
		return nil, nil
	}
	isArticle := func(n *html.Node) bool { return n.DataAtom == atom.H1 || n.DataAtom == atom.H2 }
	if text := dom.Text(posts[0]); len(text) > longestOpening || !asks(text) && !titleAsks(document) || holds(posts[1], isArticle) {
		return nil, nil
	}
	return posts[0], posts[1:]
}

func isItem(n *html.Node, kind string) bool {
	return strings.HasSuffix(dom.Attr(n, "itemtype"), "schema.org/"+kind)
}

func namesAuthor(n *html.Node) bool {
	names := strings.ToLower(dom.Attr(n, "class") + dom.Attr(n, "itemprop"))
	return slices.ContainsFunc([]string{"author", "user", "poster", "creator"}, func(name string) bool { return strings.Contains(names, name) })
}

func asks(text string) bool {
	return strings.Contains(text+" ", "? ") || strings.ContainsAny(text, "？؟")
}

func titleAsks(document *html.Node) bool {
	return holds(document, func(n *html.Node) bool { return n.DataAtom == atom.H1 && asks(dom.Text(n)) })
}

func holds(n *html.Node, fits func(*html.Node) bool) bool {
	for inner := range n.Descendants() {
		if inner.Type == html.ElementNode && fits(inner) {
			return true
		}
	}
	return false
}

// outermost lists the elements with content that fit, but not those inside them.
func outermost(n *html.Node, fits func(*html.Node) bool) (found []*html.Node) {
	for child := range n.ChildNodes() {
		if child.FirstChild != nil && fits(child) {
			found = append(found, child)
		} else {
			found = append(found, outermost(child, fits)...)
		}
	}
	return found
}

// keepOnly takes away all text under n that is in no element to keep.
func keepOnly(n *html.Node, keep func(*html.Node) bool) {
	for child := range n.ChildNodes() {
		if child.Type == html.TextNode {
			child.Data = ""
		} else if !keep(child) {
			keepOnly(child, keep)
		}
	}
}
