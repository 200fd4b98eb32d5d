package model

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// templateTokens covers the system prompt that some templates add, and turnTokens the marks around a message.
	templateTokens, turnTokens = 48, 6
	// lettersPerToken is low enough for languages that tokenizers know badly.
	lettersPerToken = 3
	// typicalTokenLength is for counting when the server reports nothing.
	typicalTokenLength = 4
)

// estimateTokens errs on the high side, since servers have no common way to count and some cut silently.
func estimateTokens(messages []Message) int {
	tokens := templateTokens
	for _, message := range messages {
		tokens += turnTokens
		letters, previous := 0, ' '
		for _, r := range message.Content {
			isLetter := r < utf8.RuneSelf && unicode.IsLetter(r)
			if !isLetter || unicode.IsUpper(r) {
				letters = 0
			}
			switch {
			case isLetter:
				if letters%lettersPerToken == 0 {
					tokens++
				}
				letters++
			case r != ' ' || !unicode.IsLetter(previous):
				tokens += max(1, utf8.RuneLen(r)-1)
			}
			previous = r
		}
	}
	return tokens
}

// promptCache follows a server that keeps one earlier prompt with its reply.
type promptCache struct{ held []rune }

// count gives a call's tokens. Where the server does not say how many were cached, they are
// apportioned by the characters that the prompt shares with the start of the one before.
func (p *promptCache) count(messages []Message, got completion) (prompt, cached, written int) {
	text := layOut(messages)
	shared := 0
	for shared < min(len(text), len(p.held)) && text[shared] == p.held[shared] {
		shared++
	}
	prompt = cmp.Or(got.promptTokens, len(text)/typicalTokenLength)
	cached = prompt * shared / len(text)
	if got.cachedTokens != nil {
		cached = min(*got.cachedTokens, prompt)
	}
	p.held = append(text, []rune(got.content)...)
	return prompt, cached, cmp.Or(got.writtenTokens, len(got.content+got.reasoning)/typicalTokenLength)
}

// layOut imitates a chat template, with marks as long as a typical token.
func layOut(messages []Message) []rune {
	var text strings.Builder
	for _, message := range messages {
		if message.Content != "" {
			text.WriteString("<im>" + message.Role + "\n" + message.Content + "<im>\n")
		}
	}
	return []rune(text.String() + "<im>" + Assistant + "\n")
}
