package cdp

import (
	"context"
	"fmt"
	"time"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/storage"

	"github.com/darn/darn/internal/browser"
)

// Cookies implements browser.Session.
func (s *session) Cookies(ctx context.Context) ([]browser.Cookie, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	result, err := call(ctx, s.client.root, storage.GetCookies, storage.GetCookiesParams{BrowserContextID: s.id})
	if err != nil {
		return nil, fmt.Errorf("read the cookies: %w", err)
	}
	cookies := make([]browser.Cookie, len(result.Cookies))
	for i, c := range result.Cookies {
		cookies[i] = browser.Cookie{
			Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path,
			Secure: c.Secure, HTTPOnly: c.HTTPOnly, SameSite: string(c.SameSite),
		}
		if !c.Session {
			cookies[i].Expires = time.UnixMilli(int64(c.Expires * 1000))
		}
	}
	return cookies, nil
}

// SetCookies implements browser.Session.
func (s *session) SetCookies(ctx context.Context, cookies []browser.Cookie) error {
	if err := s.check(); err != nil || len(cookies) == 0 {
		return err
	}
	params := storage.SetCookiesParams{BrowserContextID: s.id}
	for _, c := range cookies {
		param := &network.CookieParam{
			Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path,
			Secure: c.Secure, HTTPOnly: c.HTTPOnly, SameSite: network.CookieSameSite(c.SameSite),
		}
		if !c.Expires.IsZero() {
			param.Expires = proto.TimeSinceEpoch(float64(c.Expires.UnixMilli()) / 1000)
		}
		params.Cookies = append(params.Cookies, param)
	}
	if _, err := call(ctx, s.client.root, storage.SetCookies, params); err != nil {
		return fmt.Errorf("set the cookies: %w", err)
	}
	return nil
}
